{{- $stacks := list
      (dict "values" .Values.prometheusRule "apiVersion" "monitoring.coreos.com/v1" "kind" "PrometheusRule")
      (dict "values" .Values.vmRule "apiVersion" "operator.victoriametrics.com/v1beta1" "kind" "VMRule") }}
{{- /* Overrides are checked with the rules off too, so that a typo fails wherever the values are used. */}}
{{- if or .Values.prometheusRule.enabled .Values.vmRule.enabled .Values.alerts.overrides }}
{{- $groups := include "kraftlet-exporter.ruleGroups" . }}
{{- range $stacks }}
{{- if .values.enabled }}
---
apiVersion: {{ .apiVersion }}
kind: {{ .kind }}
{{ include "kraftlet-exporter.metadata" (dict "root" $ "values" .values) }}
spec:
  {{- $groups | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
