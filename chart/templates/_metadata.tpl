{{- define "kraftlet-exporter.fullname" -}}
{{- $name := .Values.nameOverride | default .Chart.Name -}}
{{- $joined := ternary .Release.Name (printf "%s-%s" .Release.Name $name) (contains $name .Release.Name) -}}
{{- .Values.fullnameOverride | default $joined | replace "." "-" | trunc 63 | trimAll "-" -}}
{{- end -}}

{{- define "kraftlet-exporter.serviceAccountName" -}}
{{- if .Values.serviceAccount.create -}}
{{- .Values.serviceAccount.name | default (include "kraftlet-exporter.fullname" .) -}}
{{- else -}}
{{- /* Falling back to "default" would let every pod in the namespace read all pods. */ -}}
{{- required "serviceAccount.name is required when serviceAccount.create is false" .Values.serviceAccount.name -}}
{{- end -}}
{{- end -}}

{{- define "kraftlet-exporter.selectorLabels" -}}
app.kubernetes.io/name: kraftlet-exporter
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* A map with every value as a string, since --set reads 1 and true as other types. Later maps in the list win. */}}
{{- define "kraftlet-exporter.strings" -}}
{{- $merged := dict -}}
{{- range . -}}
  {{- range $key, $value := . -}}
    {{- if kindIs "string" $value -}}
      {{- $_ := set $merged $key $value -}}
    {{- else if not (kindIs "invalid" $value) -}}
      {{- $_ := set $merged $key (toJson $value) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- toYaml $merged -}}
{{- end -}}

{{/* Takes root and labels. No value can replace a selector label. */}}
{{- define "kraftlet-exporter.labels" -}}
{{- $standard := dict
      "helm.sh/chart" (printf "%s-%s" .root.Chart.Name .root.Chart.Version | replace "+" "_" | trunc 63 | trimAll "-_.")
      "app.kubernetes.io/version" .root.Chart.AppVersion
      "app.kubernetes.io/managed-by" .root.Release.Service -}}
{{- $selector := include "kraftlet-exporter.selectorLabels" .root | fromYaml -}}
{{- include "kraftlet-exporter.strings" (list $standard .root.Values.commonLabels .labels $selector) -}}
{{- end -}}

{{/* Takes root, and optionally name, clusterScoped, and values with namespace, labels and annotations. */}}
{{- define "kraftlet-exporter.metadata" -}}
{{- $values := .values | default dict -}}
metadata:
  name: {{ .name | default (include "kraftlet-exporter.fullname" .root) | quote }}
  {{- if not .clusterScoped }}
  namespace: {{ $values.namespace | default .root.Release.Namespace | quote }}
  {{- end }}
  labels:
    {{- include "kraftlet-exporter.labels" (dict "root" .root "labels" $values.labels) | nindent 4 }}
  {{- if or .root.Values.commonAnnotations $values.annotations }}
  annotations:
    {{- include "kraftlet-exporter.strings" (list .root.Values.commonAnnotations $values.annotations) | nindent 4 }}
  {{- end }}
{{- end -}}
