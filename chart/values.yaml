# A default install is the exporter alone, and needs no CRD. To be paged, switch on a scrape (serviceMonitor or
# vmServiceScrape) and the rules (prometheusRule or vmRule). An unknown key fails the render.

# Labels for every scraped or pushed series. Set `cluster` wherever two clusters' series meet, unless your agent adds it.
# `cluster` is also the --cluster.name, which heads the status page and the reports.
cluster: ""
region: ""
# The --cluster.name alone, with no label: for when your agent adds `cluster`. Empty means `cluster`.
clusterName: ""

# These change object names. The label app.kubernetes.io/name stays kraftlet-exporter, which pages and runbooks select on.
nameOverride: ""
fullnameOverride: ""
# For every object. Pods get the labels too.
commonLabels: {}
commonAnnotations: {}

## The exporter

exporter:
  # false leaves out the exporter and its scrape, for a hub that wants rules and dashboards alone.
  enabled: true
  # How long a state that a healthy start or stop passes through may last before it is a finding.
  grace: 60s
  # The most findings that get series of their own, for instances and for workloads each.
  maxSeries: 5000
  # debug, info, warn or error. Empty means info.
  logLevel: ""
  # text, logfmt or json. Empty means text.
  logFormat: ""

# Tells owners by an Event when an instance is stuck and when it recovers, and adds the right to write Events.
publishEvents: false

# The --config.file. A list of runtimes replaces the built-in one, so repeat unikraft if you still want it.
config: {}
#  platformNamespaces: [kube-system, unikraft-system]
#  runtimes:
#    - name: unikraft
#      nodeSelector: unikraft.com/virtual-kubelet=true
#      podSelector: managed-by=infra-provider-unikraft
#      instanceClasses: [unikernel, ""]
#      agent: unikraft-system/kraftlet
#      nodePrefix: kraftlet-
#      tolerations: [{key: virtual-kubelet.io/provider, operator: Equal, value: ukc, effect: NoSchedule}]
#      sizes: [{name: d1-standard-2, cpu: "1", memory: 2Gi}]
#      sizedBy: auto
#      overcommit: 2  # or by resource: {cpu: 4, memory: 1}
#      startObjective: 5m
#    - name: kata
#      nodeSelector: katacontainers.io/kata-runtime=true
#      podSelector: managed-by=kata-provider
#      instanceClasses: [general-purpose]

image:
  # No image is published: build exporter/Dockerfile, push it, and name it here.
  repository: kraftlet-exporter
  # Empty means the chart's appVersion.
  tag: ""
  # sha256:...; wins over the tag.
  digest: ""
  pullPolicy: IfNotPresent
# [{name: my-pull-secret}]
imagePullSecrets: []

# Replicas need no leader, and the rules count each finding once.
replicaCount: 1
revisionHistoryLimit: 10
strategy: {}

# From the measurements in docs/performance.md. The heap follows the memory limit.
# A CPU limit would only slow the first sync.
resources:
  requests:
    cpu: 50m
    memory: 192Mi
  limits:
    memory: 512Mi

# Findings name tenants, so the port is guarded: see docs/security.md.
web:
  port: 8080
  # kubernetes serves TLS, to tokens that may get /metrics; kubectl port-forward then goes to 8081, which needs none.
  # none leaves the guarding to `config`. Empty means kubernetes, unless `config` asks for passwords or client
  # certificates, or existingSecret is set.
  auth: ""
  # The --web.config.file, in the Prometheus exporter-toolkit's format. The chart keeps it in a Secret.
  config: {}
  #  basic_auth_users:
  #    prometheus: <bcrypt hash>
  #  tls_server_config:
  #    client_auth_type: RequireAndVerifyClientCert
  #    client_ca_file: /etc/kraftlet-exporter/tls/ca.crt
  # In place of `config`: your own Secret, with that file under the key web-config.yaml.
  existingSecret: ""
  # A kubernetes.io/tls Secret, mounted at /etc/kraftlet-exporter/tls. It replaces the self-signed certificate, or
  # switches TLS on. With existingSecret, name its files there yourself. A renewal needs no restart.
  tlsSecret: ""
  # http or https, for probes and scrapes. Needed only when existingSecret switches TLS on without tlsSecret.
  scheme: ""

# Push, for a cluster that cannot be scraped: see docs/otlp.md. Other OTEL_* variables go in extraEnv.
otlp:
  # The receiver's base URL, to which /v1/metrics is added. Empty means no push.
  endpoint: ""
  # The rules need a sample at least once a minute.
  intervalSeconds: 30
  # {name, key} of a Secret that holds OTEL_EXPORTER_OTLP_HEADERS, such as "Authorization=Bearer%20...".
  headersSecret: {}
  resourceAttributes: {}

service:
  type: ClusterIP
  port: 8080
  # An exporter that cannot read its cluster is not ready, and only a scrape of it can raise KraftletExporterBlind.
  publishNotReadyAddresses: true
  labels: {}
  annotations: {}

serviceAccount:
  create: true
  # Empty means the release's full name.
  name: ""
  annotations: {}
rbac:
  # get, list and watch on the resources that are read, and the roles that `web.auth` needs.
  create: true

podDisruptionBudget:
  enabled: false
  maxUnavailable: 1
  # Wins over maxUnavailable when set.
  # minAvailable: 1
networkPolicy:
  enabled: false
  # NetworkPolicy peers that may reach the port. Empty means anyone.
  from: []
  # Egress rules. Empty leaves egress open; otherwise allow the API server, and DNS and the receiver if you push.
  egress: []

# Whatever you set here, the chart adds a required node affinity that excludes the labels of virtual nodes.
# A virtual node that has only a taint is kept away by that taint, so do not tolerate it.
affinity: {}
nodeSelector: {}
tolerations: []
topologySpreadConstraints: []
priorityClassName: ""

deploymentAnnotations: {}
podLabels: {}
podAnnotations: {}

# These two meet the restricted Pod Security level.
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

# Timings only. Startup and liveness ask /-/healthy, which does not depend on the API server, so an outage
# restarts nothing. Readiness asks /-/ready.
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

# A flag or a variable here wins over the chart's own of the same name. JAVA_OPTS adds JVM flags.
extraArgs: []
extraEnv: []
extraEnvFrom: []
extraVolumes: []
extraVolumeMounts: []

## Scraping
# From here on, `labels` is for your operator's selector, such as {release: kube-prometheus-stack}, and an empty
# `namespace` means the release's.

# prometheus-operator
serviceMonitor:
  enabled: false
  namespace: ""
  labels: {}
  annotations: {}
  # The rules need a sample at least once a minute.
  interval: 30s
  # Empty means the scraper's default. It must not exceed the interval.
  scrapeTimeout: ""
  # As in the operator's endpoint, for an exporter with its own certificate or passwords.
  tlsConfig: {}
  basicAuth: {}
  # Applied after `cluster` and `region` are set.
  relabelings: []
  metricRelabelings: []

# VictoriaMetrics operator; the same keys.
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

## Rules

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

# For both kinds of rule. docs/alerts.md lists the alerts and their thresholds.
alerts:
  # Where alerts/runbooks/ can be read. runbook_url becomes <this>/<alert>.md. Empty means the exporter's own copy,
  # through a port-forward to localhost:8080.
  runbookBaseUrl: ""
  # Grafana's address. Without it, alerts have no dashboard_url.
  grafanaBaseUrl: ""
  # PromQL with a series, labelled `cluster`, for each cluster that should have an exporter. With it,
  # KraftletClusterSilent also pages for a cluster that never had one. Empty means every cluster that has
  # reported, but for settings.retiredClusters.
  inventoryQuery: ""
  # Added to every alert.
  labels: {}
  # By alert name. A threshold is in its expression's unit: seconds, a ratio or a count.
  overrides: {}
  #  KraftletInstancesUnschedulable:
  #    threshold: 600
  #    for: 5m
  #    labels: {severity: warning}
  #  KraftletVirtualCapacityInflated:
  #    enabled: false
  # The rules' other numbers, by the names in docs/alerts.md.
  settings: {}
  #  startTarget: 0.999
  #  youngHold: 10m

## Dashboards

dashboards:
  # One ConfigMap each, for Grafana's sidecar.
  configMap:
    enabled: false
    namespace: ""
    labels:
      grafana_dashboard: "1"
    # Such as {grafana_folder: Kraftlet}.
    annotations: {}
  # One GrafanaDashboard each, for grafana-operator 5.
  grafanaDashboard:
    enabled: false
    namespace: ""
    labels: {}
    annotations: {}
    # Which Grafanas get them, such as {matchLabels: {dashboards: grafana}}. Empty means all.
    instanceSelector: {}
    # Lets a Grafana in another namespace take them.
    allowCrossNamespaceImport: true
    folder: ""
