# The clusters of the fleet test. A cluster's region is its name less the last word; a dump's path is below
# src/test/resources.

# With `others`, the 17 clusters of the incident.
incident:
  us-west-1-alice: {dump: scenarios/runtime-missing-west.yaml}
  us-east-1-alice: {dump: scenarios/runtime-missing-east.yaml}

# One cluster can run the runtime. Most of the rest have a stuck workload, which must not page.
others:
  us-central-1-lab: {dump: scenarios/healthy-runtime.yaml}
  us-central-1-alice: {dump: kraftlet/exporter/monitoring/hub.yaml}
  us-west-1-bob: {dump: scenarios/no-runtime-no-demand.yaml}
  ap-east-1-alice: {dump: scenarios/affinity-target-other-namespace.yaml}
  ap-east-1-bob: {dump: scenarios/daemonset-on-virtual-node.yaml}
  ap-south-1-alice: {dump: scenarios/dns-overscaled.yaml}
  ap-south-1-bob: {dump: scenarios/init-container-exceeds-node.yaml}
  ca-east-1-alice: {dump: scenarios/nodegroup-near-miss.yaml}
  ca-east-1-bob: {dump: scenarios/only-gpu-node-tainted.yaml}
  eu-north-1-alice: {dump: scenarios/queue-gate-never-lifted.yaml}
  eu-north-1-bob: {dump: scenarios/scheduler-name-unserved.yaml}
  eu-south-1-alice: {dump: scenarios/second-exporter-same-host-port.yaml}
  eu-south-1-bob: {dump: scenarios/single-node-left-cordoned.yaml}
  eu-west-1-alice: {dump: scenarios/spread-counts-tainted-node.yaml}
  eu-west-1-bob: {dump: scenarios/virtual-node-full-of-pending.yaml}

# Scraped once the incident has paged, so that the dashboards and the cookbook meet each kind of finding.
findings:
  eu-west-2-capped: {dump: scenarios/instance-clocks.yaml, maxSeries: 1}
  eu-west-2-cordoned: {dump: scenarios/kraftlets-out-of-service.yaml}
  eu-west-2-dead: {dump: scenarios/kubelet-gone.yaml}
  eu-west-2-full: {dump: scenarios/kraftlets-full.yaml}
  eu-west-2-podless: {dump: scenarios/instances-without-pods.yaml}
  eu-west-2-stranded: {dump: scenarios/instances-stranded.yaml}
  eu-west-2-zero: {dump: scenarios/kraftlet-zero-capacity.yaml}
  eu-west-3-down: {dump: kraftlet/exporter/monitoring/runtime-down.yaml}
  eu-west-3-tenant: {dump: kraftlet/exporter/monitoring/tenant-fault.yaml}
  eu-west-3-unknown: {dump: kraftlet/exporter/monitoring/unknown-fault.yaml}
