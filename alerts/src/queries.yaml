# Pieces of PromQL for the rules and the dashboards. `@name` stands for a piece or a setting, and `@name(text)` puts
# the text in place of the piece's `@1`. The generator adds `@labelsOf(text)`, the catalogue's labels of the metrics
# that the text names, and `@operand(text)`, which puts an `or` in parentheses.

required: resource=~"nodes|pods|namespaces"
dataAge: kraftlet_exporter_data_age_seconds{@required}

# What fresh replicas say. After `ignoring`, the labels that are left identify the replica.
fresh: |-
  (
      @operand(@1)
    unless ignoring (@labelsOf(@dataAge @1))
      @dataAge >= @staleSeconds
  )

# The instances that have series of their own.
listed: |-
  (
      kraftlet_instance_unschedulable_duration_seconds@1
    or
      kraftlet_instance_stranded_duration_seconds@1
  )

runtime: cluster, region, runtime
cause: cluster, region, runtime, cause
instance: cluster, region, runtime, instance_namespace, instance_name

oldest: cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max
held: cluster_runtime_cause:kraftlet_stuck_instances_held_duration_seconds:max
since: cluster_instance:kraftlet_stuck_instance_since_timestamp_seconds:min
doubt: cluster_runtime:kraftlet_exporter:doubt
starts: cluster_runtime_result:kraftlet_instance_starts:increase1m
startBuckets: cluster_runtime_le:kraftlet_instance_start_duration_seconds_bucket:increase1m

# A cluster that is neither expected nor seen for so long was removed.
known: (last_over_time(cluster:kraftlet_exporter:fresh[@expectedFor]) or cluster:kraftlet_exporter:expected)

whileBlind: |-
  (
      @1
    unless on (cluster) cluster:kraftlet_exporter:fresh == 1
    and on (cluster) @known
  )

firing: ALERTS{alertname="@1", alertstate="firing"}
causePages: KraftletRuntimeMissing|KraftletInstancesUnschedulable|KraftletInstancesStranded

# The firing pages, each with its cause.
paged: |-
  label_replace(
    ALERTS{alertname=~"@causePages", alertstate="firing"}@1,
    "cause", "runtime_missing", "alertname", "KraftletRuntimeMissing"
  )

# The runtimes of a replica that started or synced in the last 3m.
justStarted: |-
  (
      kraftlet_runtime_available
    unless
      (kraftlet_runtime_available offset 1m and kraftlet_runtime_available offset 2m and kraftlet_runtime_available offset 3m)
    or
      kraftlet_runtime_available and ignoring (runtime) (time() - process_start_time_seconds < 180)
  )

instancesSource: kraftlet_exporter_source{resource="instances", state=~"@1"}

# Each replica's growth over the last minute, whose samples can be added up over any span. After a restart a counter is
# below its last value, and all of it is new.
growth: |-
  (
      (@1 - @1 offset 1m) >= 0
    or
      @1 < @1 offset 1m
  )
growthAfterGap: (@1 - last_over_time(@1[15m] offset 1m)) >= 0

lateStarts: sum by (@runtime) (sum_over_time(@starts{result="late"}[@1:1m]))
lateShare: |-
  @lateStarts(@1)
    / sum by (@runtime) (sum_over_time(@starts{result=~"late|on_time"}[@1:1m]))

# What an instance page compares with its threshold, for the causes @1. A firing page (@2) goes by the longest wait of
# the recent past, so it holds while its cause has only young findings, as after a clock was set back.
longestWait: |-
  (
      max_over_time(@held{@1}[@youngHold])
    and @held
    and on (@3) @firing(@2)
    or on (@cause)
      @oldest{@1, fault="platform"}
  )

# 0 while an exporter that was there lately is gone.
freshOrGone: max by (cluster, region) (cluster:kraftlet_exporter:fresh or 0 * last_over_time(cluster:kraftlet_exporter:fresh[10m]))

# The optional sources that causes depend on. The rest only sharpen findings.
awaited: instances|persistentvolumeclaims|persistentvolumes|storageclasses
unreadable: |-
  (
      @fresh(kraftlet_exporter_source{@1, state=~"forbidden|stale"})
    and ignoring (resource, state, runtime)
      kraftlet_runtime_available
  )

# The instances that a tenant's fault of the causes @1 has held for long.
tenantFaults: '@fresh(@listed({fault="tenant", @1})) > @widespreadSeconds'
gradual: quota_exceeded|missing_reference|bad_image_or_config

# Labels each project's faults with the span in which they began. Two grids of spans, @1 apart, leave no edge
# between two starts that are within togetherSeconds of each other.
began: |-
  count_values by (cluster, region, cause, project) (
    "began",
    @1 + floor(@1 + (
      time() - (@tenantFaults(cause!~"@gradual"))
    ) / (2 * @togetherSeconds))
  )

failingWorkloads: |-
  (
      kraftlet_problem_duration_seconds{subject="workload", fault="platform", state="stranded", cause!~"node_lost|stray_on_virtual_node"}
    or
      kraftlet_problem_duration_seconds{subject="workload", fault="platform", cause="pod_refused"}
  )

stuckWorkloads: |-
  (
      kraftlet_workload_stuck_duration_seconds{state="unschedulable", cause!~"scheduling_gated|pod_refused"}
    or
      kraftlet_workload_stuck_duration_seconds{cause=~"node_lost|stray_on_virtual_node"}
  )

# The oldest of @3 in each group @1, of which no tenant (@2) takes all.
capped: |-
  topk by (@1) (@maxAlerts, topk by (@2) (@maxAlertsPerTenant,
    @3
  ))
ownersWaits: |-
  max by (project, location, workload, cause, fault) (
      @fresh(@listed())
    * on (cluster, instance_namespace, instance_name) group_left (location, workload)
      topk by (cluster, instance_namespace, instance_name) (1, kraftlet_stuck_instance_info)
    or on (cluster, instance_namespace, instance_name)
      @fresh(@listed())
  )
