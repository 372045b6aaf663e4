{{- if and .Values.exporter.enabled (include "kraftlet-exporter.webConfig" .) }}
apiVersion: v1
kind: Secret
{{ include "kraftlet-exporter.metadata" (dict "root" . "name" (include "kraftlet-exporter.webSecretName" .)) }}
type: Opaque
data:
  web-config.yaml: {{ printf "%s\n" (include "kraftlet-exporter.webConfig" .) | b64enc }}
{{- end }}
