{{- $sidecar := .Values.dashboards.configMap }}
{{- $operator := .Values.dashboards.grafanaDashboard }}
{{- if or $sidecar.enabled $operator.enabled }}
{{- range $dashboard := list "fleet" "cluster" }}
{{- $path := printf "files/dashboards/%s.json" $dashboard }}
{{- $json := $.Files.Get $path }}
{{- if not (fromJson $json).uid }}
  {{- include "kraftlet-exporter.missingFile" $path }}
{{- end }}
{{- $name := printf "%s-%s" (include "kraftlet-exporter.fullname" $) $dashboard }}
{{- if $sidecar.enabled }}
---
apiVersion: v1
kind: ConfigMap
{{ include "kraftlet-exporter.metadata" (dict "root" $ "name" $name "values" $sidecar) }}
data:
  {{- /* The sidecar writes every chart's keys into one folder, where a bare cluster.json would collide. */}}
  kraftlet-{{ $dashboard }}.json: |
    {{- trim $json | nindent 4 }}
{{- end }}
{{- if $operator.enabled }}
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
{{ include "kraftlet-exporter.metadata" (dict "root" $ "name" $name "values" $operator) }}
spec:
  instanceSelector:
    {{- toYaml ($operator.instanceSelector | default dict) | nindent 4 }}
  allowCrossNamespaceImport: {{ $operator.allowCrossNamespaceImport }}
  {{- with $operator.folder }}
  folder: {{ quote . }}
  {{- end }}
  json: |
    {{- trim $json | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
