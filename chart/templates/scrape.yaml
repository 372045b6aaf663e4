{{- /* The two operators' objects differ only in how they spell relabelling. */}}
{{- $stacks := list
      (dict "values" .Values.serviceMonitor "apiVersion" "monitoring.coreos.com/v1" "kind" "ServiceMonitor"
            "targets" "relabelings" "metrics" "metricRelabelings")
      (dict "values" .Values.vmServiceScrape "apiVersion" "operator.victoriametrics.com/v1beta1" "kind" "VMServiceScrape"
            "targets" "relabelConfigs" "metrics" "metricRelabelConfigs") }}
{{- $targetLabels := list }}
{{- range $label, $value := pick .Values "cluster" "region" }}
  {{- if $value }}
    {{- $targetLabels = append $targetLabels (dict "action" "replace" "targetLabel" $label "replacement" $value) }}
  {{- end }}
{{- end }}
{{- range $stacks }}
{{- if and $.Values.exporter.enabled .values.enabled }}
---
apiVersion: {{ .apiVersion }}
kind: {{ .kind }}
{{ include "kraftlet-exporter.metadata" (dict "root" $ "values" .values) }}
spec:
  jobLabel: app.kubernetes.io/name
  namespaceSelector:
    matchNames: [{{ $.Release.Namespace | quote }}]
  selector:
    matchLabels:
      {{- include "kraftlet-exporter.selectorLabels" $ | nindent 6 }}
  endpoints:
    - port: metrics
      path: /metrics
      scheme: {{ include "kraftlet-exporter.scheme" $ }}
      {{- $optional := pick .values "interval" "scrapeTimeout" "tlsConfig" "basicAuth" }}
      {{- if include "kraftlet-exporter.tokens" $ }}
        {{- $token := dict "name" (printf "%s-scraper" (include "kraftlet-exporter.fullname" $)) "key" "token" }}
        {{- $_ := set (unset $optional "basicAuth") "authorization" (dict "type" "Bearer" "credentials" $token) }}
        {{- $certified := or $.Values.web.tlsSecret $.Values.web.existingSecret ($.Values.web.config).tls_server_config }}
        {{- if not (and $certified .values.tlsConfig) }}
          {{- $_ := set $optional "tlsConfig" (dict "insecureSkipVerify" true) }}
        {{- end }}
      {{- end }}
      {{- $_ := set $optional .targets (concat $targetLabels (.values.relabelings | default list)) }}
      {{- $_ := set $optional .metrics .values.metricRelabelings }}
      {{- range $key, $value := $optional }}
      {{- if $value }}
      {{- toYaml (dict $key $value) | nindent 6 }}
      {{- end }}
      {{- end }}
{{- end }}
{{- end }}
