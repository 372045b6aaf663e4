# The clusters that have room, and for how many more instances of each size.
- record: cluster_runtime_size:kraftlet_runtime_headroom_instances:room
  expr: |-
    min by (@runtime, size) @fresh(kraftlet_runtime_headroom_instances) > 0
    unless on (@runtime) @serving == 0

- alert: KraftletAdvertisedNotServing
  # The hub's exporter says what is offered, and the member's own whether it can be had.
  expr: |-
    group by (@runtime) (
        @serving == 0
      and on (cluster, runtime)
        label_replace(@fresh(kraftlet_runtime_advertised), "cluster", "$1", "member", "(.*)")
    )
  for: 15m
  labels:
    severity: warning
  annotations:
    summary: A cluster is offered to consumers for a runtime that cannot start there.
    description: >-
      The hub advertises {{ $labels.runtime }} in @cluster, where no such instance could start. Mend the runtime, or
      stop advertising it. @explain
    @links(KraftletAdvertisedNotServing)

# For dashboards and rules of your own: the longest wait for each platform cause, also while nobody can confirm it.
- record: cluster_runtime_cause:kraftlet_stuck_instances_held_duration_seconds:max
  expr: |-
    max by (@runtime, state, cause) (@wait{scope="instance"} or @held{scope="instance"})

# The same for whether a finding that is gone can be taken as fixed. 0: yes. 1: not yet. 2: Instances cannot be read.
- record: cluster_runtime:kraftlet_exporter:doubt
  expr: |-
    max by (@runtime) (
      0 * cluster_runtime:kraftlet_runtime_available:max + on (cluster) group_left () clamp_min(@doubt - 1, 0)
    )

# 1 for a runtime node that is not Ready or has no capacity, else 0.
- record: cluster_node:kraftlet_node_unusable:max
  expr: |-
    max by (@runtime, node_name) @fresh(kraftlet_node_info{state=~"not_ready|no_capacity"} or 0 * kraftlet_node_info)

- alert: KraftletNodeUnusable
  # Cordoned nodes are left out: somebody meant that. The value picks the text: 3 flapping, 2 not Ready, 1 no capacity.
  expr: |-
    max by (@runtime, node_name) (
        3 * (max_over_time(cluster_node:kraftlet_node_unusable:max[8m]) == 1)
      and changes(cluster_node:kraftlet_node_unusable:max[@flapWindow]) >= @flapChanges
      or
        @fresh(2 * kraftlet_node_info{state="not_ready"} or kraftlet_node_info{state="no_capacity"})
    )
  for: 10m
  labels:
    severity: warning
  annotations:
    summary: A runtime node cannot take instances.
    description: |-
      {{ $labels.node_name }} in @cluster
      {{- if eq $value 3.0 }} keeps going out of service and coming back (flapping)
      {{- else }}{{ if eq $value 2.0 }} is not Ready (not_ready){{ else }} advertises no capacity (no_capacity){{ end -}}
      , so it can take no {{ $labels.runtime }} instance
      {{- end }}. Next, in that cluster: kubectl describe node {{ $labels.node_name }}
    @links(KraftletNodeUnusable)

- alert: KraftletRuntimeNearlyFull
  expr: |-
    max by (@runtime, resource) @fresh(kraftlet_runtime_requested_ratio) > 0.9
  for: 30m
  labels:
    severity: warning
  annotations:
    summary: A runtime's usable nodes are nearly full.
    description: >-
      @Cluster has {{ humanizePercentage $value }} of the {{ $labels.resource }} on its
      usable {{ $labels.runtime }} nodes requested. Add a node before instances start to wait.
    @links(KraftletRuntimeNearlyFull)

- alert: KraftletRuntimeFull
  expr: |-
    (
        max by (@runtime) @fresh(kraftlet_runtime_headroom_instances)
      and
        max by (@runtime) @fresh(kraftlet_nodes) > 0
    ) < 1
  for: 15m
  labels:
    severity: warning
  annotations:
    summary: A runtime has nodes, and no room for another instance of any size.
    description: >-
      @Cluster has room for {{ if eq $value 0.0 }}no{{ else }}only {{ printf "%.0f" $value }}{{ end }} more
      {{ $labels.runtime }} instances. Add a node, or place new instances elsewhere. To see which clusters have room:
      kraftlet-exporter fleet --all-contexts
    @links(KraftletRuntimeFull)

- alert: KraftletRuntimeOvercommitted
  expr: |-
    max by (@runtime, resource) @fresh(kraftlet_runtime_committed_ratio) > 2
  for: 30m
  labels:
    severity: info
  annotations:
    summary: The limits of a runtime's pods far exceed what its nodes have.
    description: >-
      @Cluster has promised {{ humanizePercentage $value }} of the {{ $labels.resource }} on its
      usable {{ $labels.runtime }} nodes. The scheduler does not count limits, and will go on placing instances there.
    @links(KraftletRuntimeOvercommitted)

- alert: KraftletPlatformWorkloadFailing
  # Only a problem's series has a workload's fault. KraftletWorkloadStuck has the causes that are left out here.
  expr: |-
    max by (cluster, region, cause) @fresh(@failingWorkloads) > 900
  labels:
    severity: warning
  annotations:
    summary: A workload does not run, or is refused its pods, through a fault of the platform.
    description: |-
      {{- $details := query (printf "sort_desc(topk(3, max by (detail) (kraftlet_problem_duration_seconds{cluster=%q, cause=%q, subject='workload', fault='platform'} @ifFresh(kraftlet_problem_duration_seconds))))" (or $labels.cluster "") (or $labels.cause "")) -}}
      @Cluster has workloads that fail through the platform's fault: {{ $labels.cause }}
      @details
      ; the oldest for {{ $value | @roughly }}. @explain
    @links(KraftletPlatformWorkloadFailing)

- alert: KraftletSourceUnreadable
  # `absent` is no fault: many clusters have no Instance resource.
  expr: |-
    group by (cluster, region, resource) @unreadable(resource=~"@awaited")
  for: 15m
  labels:
    severity: warning
  annotations:
    summary: The exporter cannot read an optional source, so some findings are missing.
    description: |-
      The exporter in @cluster cannot read {{ $labels.resource }}
      {{- if query (printf "kraftlet_exporter_source{cluster=%q, resource=%q, state='forbidden'}" (or $labels.cluster "") (or $labels.resource "")) }} (forbidden){{ else }} (stale){{ end }}.
      {{- if eq (or $labels.resource "") "instances" }} Instances that have no pod go unnoticed.{{ else }} Pods that wait on a volume may get no cause.{{ end }}
    @links(KraftletSourceUnreadable)

- alert: KraftletEvidenceLimited
  expr: |-
    group by (cluster, region) @unreadable(resource!~"nodes|pods|namespaces|@awaited")
  for: 15m
  labels:
    severity: info
  annotations:
    summary: The exporter cannot read a source of evidence, so some findings are vaguer or missing.
    description: |-
      The exporter in @cluster cannot read
      {{- range $i, $source := sortByLabel "resource" (query (printf "group by (resource) (kraftlet_exporter_source{cluster=%q, resource!~'nodes|pods|namespaces|@awaited', state=~'forbidden|stale'})" (or $labels.cluster ""))) }}
        {{- if $i }},{{ end }} {{ label "resource" $source }}
      {{- else }} some sources
      {{- end }}. Each finding notes what it lacks. After an upgrade, check that the ClusterRole was upgraded too.
    @links(KraftletEvidenceLimited)

- alert: KraftletTenantFaultsWidespread
  # One project with a bad image made a typo. Three at once point to something that they share.
  # A broken registry or quota meets each project as it next deploys, so those causes count whenever they began.
  # Some tenant is always crash-looping, so the others count only when they began together.
  expr: |-
    max by (cluster, region, cause) (
        count by (cluster, region, cause) (
          group by (cluster, region, cause, project) (@tenantFaults(cause=~"@gradual"))
        )
      or
        count by (cluster, region, cause, began) (
            @began(0)
          or
            @began(0.5)
        )
    ) >= 3
  labels:
    severity: warning
  annotations:
    summary: Several projects have the same tenant fault, which may be the platform's after all.
    description: >-
      @Cluster has {{ printf "%.0f" $value }} projects with instances stuck on
      {{ $labels.cause }}. Look for something that they share. @explain
    @links(KraftletTenantFaultsWidespread)

- alert: KraftletVirtualCapacityInflated
  expr: |-
    max by (cluster, region) (
        @fresh(kraftlet_cluster_cpu_cores{node_type="virtual"})
      / ignoring (node_type)
        kraftlet_cluster_cpu_cores{node_type="physical"}
    ) > 10
  labels:
    severity: info
  annotations:
    summary: Virtual nodes advertise far more cores than the cluster has.
    description: >-
      Virtual nodes in @cluster advertise
      {{ if gt $value 1e300 }}all of its cores{{ else }}{{ printf "%.0f" $value }} times its physical cores{{ end }}.
      Whatever scales with the cluster's cores, such as a DNS autoscaler, will ask for too many replicas.
    @links(KraftletVirtualCapacityInflated)
