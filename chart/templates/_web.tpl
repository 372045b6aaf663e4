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

{{/*
Not empty if the exporter asks for Kubernetes tokens. It does unless the values bring a guard of their own, or a web
configuration that the chart cannot read. A certificate or a header alone must not open it.
*/}}
{{- define "kraftlet-exporter.tokens" -}}
{{- $web := .Values.web -}}
{{- $config := $web.config | default dict -}}
{{- $own := or $web.existingSecret $config.basic_auth_users (eq (($config.tls_server_config).client_auth_type | default "") "RequireAndVerifyClientCert") -}}
{{- range .Values.extraArgs }}{{ if hasPrefix "--web.config.file" . }}{{ $own = true }}{{ end }}{{ end -}}
{{- if and (eq ($web.auth | default "") "kubernetes") $config.basic_auth_users -}}
  {{- fail "web.auth is kubernetes and web.config has basic_auth_users; a request has a token or a password, so keep one" -}}
{{- end -}}
{{- if eq ($web.auth | default (ternary "kubernetes" "none" (empty $own))) "kubernetes" }}true{{ end -}}
{{- end -}}

{{/* Where kubectl port-forward goes. */}}
{{- define "kraftlet-exporter.forwardedPort" -}}
{{- if not (include "kraftlet-exporter.tokens" .) -}}
{{- .Values.web.port -}}
{{- else -}}
{{- eq (int .Values.web.port) 8081 | ternary 8082 8081 -}}
{{- end -}}
{{- end -}}

{{- define "kraftlet-exporter.scheme" -}}
{{- $web := .Values.web -}}
{{- $implied := ternary "http" "https" (empty (or $web.tlsSecret ($web.config).tls_server_config)) -}}
{{- if include "kraftlet-exporter.tokens" . -}}
https
{{- else if and $web.scheme (ne $web.scheme $implied) (not $web.existingSecret) -}}
  {{- fail (printf "web.scheme is %s, but web.config and web.tlsSecret make the exporter serve %s" $web.scheme $implied) -}}
{{- else -}}
{{- $web.scheme | default $implied -}}
{{- end -}}
{{- end -}}
