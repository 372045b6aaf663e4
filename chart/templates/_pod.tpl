{{- define "kraftlet-exporter.image" -}}
{{- with .Values.image -}}
{{- if .digest }}{{ .repository }}@{{ .digest }}{{ else }}{{ .repository }}:{{ kindIs "string" .tag | ternary .tag (toJson .tag) | default $.Chart.AppVersion }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* Node selector terms are alternatives, so each of the user's must exclude virtual nodes itself. */}}
{{- define "kraftlet-exporter.affinity" -}}
{{- $physical := list
      (dict "key" "unikraft.com/virtual-kubelet" "operator" "NotIn" "values" (list "true"))
      (dict "key" "virtual-kubelet.io/provider" "operator" "DoesNotExist")
      (dict "key" "type" "operator" "NotIn" "values" (list "virtual-kubelet")) -}}
{{- $affinity := deepCopy (.Values.affinity | default dict) -}}
{{- $node := $affinity.nodeAffinity | default dict -}}
{{- $terms := ($node.requiredDuringSchedulingIgnoredDuringExecution).nodeSelectorTerms | default (list dict) -}}
{{- range $terms -}}
  {{- $_ := set . "matchExpressions" (concat (.matchExpressions | default list) $physical) -}}
{{- end -}}
{{- $_ := set $node "requiredDuringSchedulingIgnoredDuringExecution" (dict "nodeSelectorTerms" $terms) -}}
{{- toYaml (set $affinity "nodeAffinity" $node) -}}
{{- end -}}

{{/* The resource attributes are set even with no otlp.endpoint, since extraEnv may bring the endpoint. */}}
{{- define "kraftlet-exporter.env" -}}
{{- $otlp := .Values.otlp -}}
{{- $attributes := list "service.instance.id=$(POD_NAME)" -}}
{{- range $key, $value := include "kraftlet-exporter.strings" (list $otlp.resourceAttributes) | fromYaml | merge (pick .Values "cluster" "region") -}}
  {{- if $value -}}
    {{- $attributes = append $attributes (printf "%s=%s" $key (urlquery $value | replace "+" "%20")) -}}
  {{- end -}}
{{- end -}}
{{- $own := list
      (dict "name" "POD_NAME" "valueFrom" (dict "fieldRef" (dict "fieldPath" "metadata.name")))
      (dict "name" "OTEL_RESOURCE_ATTRIBUTES" "value" (join "," $attributes)) -}}
{{- with $otlp.endpoint -}}
  {{- $own = append $own (dict "name" "OTEL_EXPORTER_OTLP_ENDPOINT" "value" .) -}}
  {{- $own = append $own (dict "name" "OTEL_METRIC_EXPORT_INTERVAL" "value" (mul $otlp.intervalSeconds 1000 | toString)) -}}
{{- end -}}
{{- with $otlp.headersSecret -}}
  {{- $own = append $own (dict "name" "OTEL_EXPORTER_OTLP_HEADERS" "valueFrom" (dict "secretKeyRef" .)) -}}
{{- end -}}
{{- /* POD_NAME comes first, because $(NAME) sees only the variables before it. */ -}}
{{- $extra := dict -}}
{{- range .Values.extraEnv }}{{ $_ := set $extra .name . }}{{ end -}}
{{- $env := list (get $extra "POD_NAME" | default (first $own)) -}}
{{- range .Values.extraEnv }}{{ if ne .name "POD_NAME" }}{{ $env = append $env . }}{{ end }}{{ end -}}
{{- range rest $own }}{{ if not (hasKey $extra .name) }}{{ $env = append $env . }}{{ end }}{{ end -}}
{{- toYaml $env -}}
{{- end -}}
