{{- if and .Values.exporter.enabled (include "kraftlet-exporter.tokens" .) }}
{{- $name := include "kraftlet-exporter.fullname" . }}
{{- $scraper := printf "%s-scraper" $name }}
{{- $scrapers := list }}
{{- range list .Values.serviceMonitor .Values.vmServiceScrape }}
  {{- if .enabled }}
    {{- $scrapers = append $scrapers (dict "kind" "ServiceAccount" "name" $scraper "namespace" (.namespace | default $.Release.Namespace)) | uniq }}
  {{- end }}
{{- end }}
{{- range $scrapers }}
---
# The monitors send this account's token, and never the scraper's own, which can do more.
apiVersion: v1
kind: ServiceAccount
{{ include "kraftlet-exporter.metadata" (dict "root" $ "name" .name "values" (dict "namespace" .namespace)) }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
{{ include "kraftlet-exporter.metadata" (dict "root" $ "name" .name "values" (dict "namespace" .namespace "annotations" (dict "kubernetes.io/service-account.name" .name))) }}
type: kubernetes.io/service-account-token
{{- end }}
{{- if .Values.rbac.create }}
{{- $roles := dict
      "auth" (dict
        "rules" (list
          (dict "apiGroups" (list "authentication.k8s.io") "resources" (list "tokenreviews") "verbs" (list "create"))
          (dict "apiGroups" (list "authorization.k8s.io") "resources" (list "subjectaccessreviews") "verbs" (list "create")))
        "subjects" (list (dict "kind" "ServiceAccount" "name" (include "kraftlet-exporter.serviceAccountName" .) "namespace" .Release.Namespace)))
      "reader" (dict
        "rules" (list (dict "nonResourceURLs" (list "/metrics") "verbs" (list "get")))
        "subjects" $scrapers) }}
{{- range $suffix, $role := $roles }}
{{- $metadata := include "kraftlet-exporter.metadata" (dict "root" $ "name" (printf "%s-%s" $name $suffix) "clusterScoped" true) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ $metadata }}
{{ toYaml (pick $role "rules") }}
{{- if $role.subjects }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ $metadata }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ printf "%s-%s" $name $suffix | quote }}
{{ toYaml (pick $role "subjects") }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
