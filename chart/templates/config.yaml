{{- if and .Values.exporter.enabled .Values.config }}
apiVersion: v1
kind: ConfigMap
{{ include "kraftlet-exporter.metadata" (dict "root" .) }}
data:
  config.yaml: |
    {{- toYaml .Values.config | nindent 4 }}
{{- end }}
