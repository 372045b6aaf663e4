{{- if .Values.exporter.enabled }}
{{- $webSecret := include "kraftlet-exporter.webSecretName" . }}
{{- $checksums := dict
      "checksum/config" (toYaml .Values.config | sha256sum)
      "checksum/web-config" (include "kraftlet-exporter.webConfig" . | sha256sum) }}
{{- $mounted := list }}
{{- if .Values.config }}
  {{- $mounted = append $mounted (dict "name" "config" "configMap" (dict "name" (include "kraftlet-exporter.fullname" .))) }}
{{- end }}
{{- with $webSecret }}
  {{- $mounted = append $mounted (dict "name" "web" "secret" (dict "secretName" .)) }}
{{- end }}
{{- with .Values.web.tlsSecret }}
  {{- $mounted = append $mounted (dict "name" "tls" "secret" (dict "secretName" .)) }}
{{- end }}
{{- $mounts := list }}
{{- range $mounted }}
  {{- $mounts = append $mounts (dict "name" .name "mountPath" (print "/etc/kraftlet-exporter/" .name) "readOnly" true) }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
{{ include "kraftlet-exporter.metadata" (dict "root" . "values" (dict "annotations" .Values.deploymentAnnotations)) }}
spec:
  replicas: {{ .Values.replicaCount }}
  revisionHistoryLimit: {{ .Values.revisionHistoryLimit }}
  {{- with .Values.strategy }}
  strategy:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "kraftlet-exporter.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "kraftlet-exporter.labels" (dict "root" . "labels" .Values.podLabels) | nindent 8 }}
      annotations:
        {{- include "kraftlet-exporter.strings" (list .Values.podAnnotations $checksums) | nindent 8 }}
    spec:
      serviceAccountName: {{ include "kraftlet-exporter.serviceAccountName" . | quote }}
      automountServiceAccountToken: true
      enableServiceLinks: false
      affinity:
        {{- include "kraftlet-exporter.affinity" . | nindent 8 }}
      {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "topologySpreadConstraints" "priorityClassName" }}
      {{- with get $.Values $key }}
      {{- toYaml (dict $key .) | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- with .Values.podSecurityContext }}
      securityContext:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: exporter
          image: {{ include "kraftlet-exporter.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --web.listen-address=:{{ .Values.web.port }}
            {{- if include "kraftlet-exporter.tokens" . }}
            - --web.auth=kubernetes
            - --web.local-address=127.0.0.1:{{ include "kraftlet-exporter.forwardedPort" . }}
            {{- end }}
            - --grace={{ .Values.exporter.grace }}
            - --max-series={{ int64 .Values.exporter.maxSeries }}
            {{- with .Values.exporter.logLevel }}
            - --log.level={{ . }}
            {{- end }}
            {{- with .Values.exporter.logFormat }}
            - --log.format={{ . }}
            {{- end }}
            {{- with .Values.clusterName | default .Values.cluster }}
            - {{ printf "--cluster.name=%v" . | replace "$" "$$" | quote }}
            {{- end }}
            {{- if .Values.publishEvents }}
            - --publish-events
            {{- end }}
            {{- if .Values.config }}
            - --config.file=/etc/kraftlet-exporter/config/config.yaml
            {{- end }}
            {{- if $webSecret }}
            - --web.config.file=/etc/kraftlet-exporter/web/web-config.yaml
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            {{- include "kraftlet-exporter.env" . | nindent 12 }}
          {{- with .Values.extraEnvFrom }}
          envFrom:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - name: metrics
              containerPort: {{ .Values.web.port }}
              protocol: TCP
          {{- range $probe, $path := dict "startupProbe" "/-/healthy" "livenessProbe" "/-/healthy" "readinessProbe" "/-/ready" }}
          {{ $probe }}:
            httpGet:
              path: {{ $path }}
              port: metrics
              scheme: {{ include "kraftlet-exporter.scheme" $ | upper }}
            {{- with get $.Values $probe }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- end }}
          {{- range $key := list "resources" "securityContext" }}
          {{- with get $.Values $key }}
          {{- toYaml (dict $key .) | nindent 10 }}
          {{- end }}
          {{- end }}
          # A bad flag or file ends the exporter with one line, which `kubectl describe` then shows.
          terminationMessagePolicy: FallbackToLogsOnError
          {{- with concat $mounts (.Values.extraVolumeMounts | default list) }}
          volumeMounts:
            {{- toYaml . | nindent 12 }}
          {{- end }}
      {{- with concat $mounted (.Values.extraVolumes | default list) }}
      volumes:
        {{- toYaml . | nindent 8 }}
      {{- end }}
{{- end }}
