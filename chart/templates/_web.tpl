{{/* The web configuration that the chart writes itself; empty if there is none. */}}
{{- define "kraftlet-exporter.webConfig" -}}
{{- $web := .Values.web -}}
{{- if and $web.existingSecret $web.config -}}
  {{- fail "web.config and web.existingSecret are both set; keep one" -}}
{{- end -}}
{{- $config := deepCopy ($web.config | default dict) -}}
{{- if and $web.tlsSecret (not $web.existingSecret) -}}
  {{- $files := dict "cert_file" "/etc/kraftlet-exporter/tls/tls.crt" "key_file" "/etc/kraftlet-exporter/tls/tls.key" -}}
  {{- $_ := set $config "tls_server_config" (merge ($config.tls_server_config | default dict) $files) -}}
{{- end -}}
{{- with $config }}{{ toYaml . }}{{ end -}}
{{- end -}}

{{- define "kraftlet-exporter.webSecretName" -}}
{{- if include "kraftlet-exporter.webConfig" . -}}
{{- include "kraftlet-exporter.fullname" . }}-web
{{- else -}}
{{- .Values.web.existingSecret -}}
{{- end -}}
{{- end -}}

{{- define "kraftlet-exporter.scheme" -}}
{{- $web := .Values.web -}}
{{- $implied := ternary "http" "https" (empty (or $web.tlsSecret ($web.config).tls_server_config)) -}}
{{- if and $web.scheme (ne $web.scheme $implied) (not $web.existingSecret) -}}
  {{- fail (printf "web.scheme is %s, but web.config and web.tlsSecret make the exporter serve %s" $web.scheme $implied) -}}
{{- end -}}
{{- $web.scheme | default $implied -}}
{{- end -}}
