cluster: ""
region: ""
clusterName: ""
nameOverride: ""
fullnameOverride: ""
commonLabels: {}
commonAnnotations: {}
exporter:
  enabled: true
  grace: 60s
  maxSeries: 5000
  logLevel: ""
  logFormat: ""
publishEvents: false
config: {}
image:
  repository: kraftlet-exporter
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []
replicaCount: 1
revisionHistoryLimit: 10
strategy: {}
resources:
  requests:
    cpu: 50m
    memory: 192Mi
  limits:
    memory: 512Mi
web:
  port: 8080
  config: {}
  existingSecret: ""
  tlsSecret: ""
  scheme: ""
otlp:
  endpoint: ""
  intervalSeconds: 30
  headersSecret: {}
  resourceAttributes: {}
service:
  type: ClusterIP
  port: 8080
  publishNotReadyAddresses: true
  labels: {}
  annotations: {}
serviceAccount:
  create: true
  name: ""
  annotations: {}
rbac:
  create: true
podDisruptionBudget:
  enabled: false
  maxUnavailable: 1
networkPolicy:
  enabled: false
  from: []
  egress: []
affinity: {}
nodeSelector: {}
tolerations: []
topologySpreadConstraints: []
priorityClassName: ""
deploymentAnnotations: {}
podLabels: {}
podAnnotations: {}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
startupProbe:
  periodSeconds: 2
  timeoutSeconds: 5
  failureThreshold: 90
livenessProbe:
  periodSeconds: 20
  timeoutSeconds: 10
  failureThreshold: 3
readinessProbe:
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 3
extraArgs: []
extraEnv: []
extraEnvFrom: []
extraVolumes: []
extraVolumeMounts: []
serviceMonitor:
  enabled: false
  namespace: ""
  labels: {}
  annotations: {}
  interval: 30s
  scrapeTimeout: ""
  tlsConfig: {}
  basicAuth: {}
  relabelings: []
  metricRelabelings: []
vmServiceScrape:
  enabled: false
  namespace: ""
  labels: {}
  annotations: {}
  interval: 30s
  scrapeTimeout: ""
  tlsConfig: {}
  basicAuth: {}
  relabelings: []
  metricRelabelings: []
prometheusRule:
  enabled: false
  namespace: ""
  labels: {}
  annotations: {}
vmRule:
  enabled: false
  namespace: ""
  labels: {}
  annotations: {}
alerts:
  runbookBaseUrl: ""
  grafanaBaseUrl: ""
  inventoryQuery: ""
  labels: {}
  overrides: {}
  settings: {}
dashboards:
  configMap:
    enabled: false
    namespace: ""
    labels:
      grafana_dashboard: "1"
    annotations: {}
  grafanaDashboard:
    enabled: false
    namespace: ""
    labels: {}
    annotations: {}
    instanceSelector: {}
    allowCrossNamespaceImport: true
    folder: ""
