{{- if and .Values.exporter.enabled .Values.podDisruptionBudget.enabled }}
{{- $budget := .Values.podDisruptionBudget }}
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "kraftlet-exporter.metadata" (dict "root" .) }}
spec:
  {{- pick $budget (hasKey $budget "minAvailable" | ternary "minAvailable" "maxUnavailable") | toYaml | nindent 2 }}
  selector:
    matchLabels:
      {{- include "kraftlet-exporter.selectorLabels" . | nindent 6 }}
{{- end }}
