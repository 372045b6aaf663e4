{{- if and .Values.exporter.enabled .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
{{ include "kraftlet-exporter.metadata" (dict "root" . "name" (include "kraftlet-exporter.serviceAccountName" .) "values" .Values.serviceAccount) }}
automountServiceAccountToken: false
{{- end }}
