{{- if .Values.exporter.enabled }}
apiVersion: v1
kind: Service
{{ include "kraftlet-exporter.metadata" (dict "root" . "values" .Values.service) }}
spec:
  type: {{ .Values.service.type }}
  publishNotReadyAddresses: {{ .Values.service.publishNotReadyAddresses }}
  selector:
    {{- include "kraftlet-exporter.selectorLabels" . | nindent 4 }}
  ports:
    - name: metrics
      port: {{ .Values.service.port }}
      targetPort: metrics
      protocol: TCP
{{- end }}
