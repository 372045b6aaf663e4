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

# The same by how long the present fault has held. Where an exporter gives no such series, that is the whole wait.
faultClock: |-
  (
      kraftlet_instance_fault_duration_seconds@1
    or
      kraftlet_instance_unschedulable_duration_seconds@1
    or
      kraftlet_instance_stranded_duration_seconds@1
  )

# What fresh replicas still send. A pushed series gets no staleness marker, and would outlive its finding by 5m.
current: |-
  (
      @fresh(@1)
    unless
      timestamp(@1) + 90
        < ignoring (@labelsOf(@1)) group_left () max without (runtime) (timestamp(kraftlet_runtime_available))
  )

runtime: cluster, region, runtime
cause: cluster, region, runtime, cause
instance: cluster, region, runtime, instance_namespace, instance_name

oldest: cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max
wait: cluster_runtime_cause:kraftlet_wait_seconds:max
held: cluster_runtime_cause:kraftlet_wait_seconds:held
unpaged: cluster_runtime:kraftlet_wait_seconds:unpaged
since: cluster_instance:kraftlet_stuck_instance_since_timestamp_seconds:min
doubt: cluster:kraftlet_exporter:doubt
expected: cluster:kraftlet_exporter:expected
serving: cluster_runtime:kraftlet_runtime_serving:max
starts: cluster_runtime_result:kraftlet_instance_starts:increase1m
lostSeconds: cluster_runtime_cause:kraftlet_stuck_instance_seconds:increase1m
wantedSeconds: cluster_runtime:kraftlet_wanted_instance_seconds:increase1m
startBuckets: cluster_runtime_le:kraftlet_instance_start_duration_seconds_bucket:increase1m

# 1 for a runtime that could start an instance. An exporter with no such series can still say that it has no usable node.
servingNow: '@fresh(kraftlet_runtime_serving@1 or kraftlet_runtime_available@1 == 0)'

firing: ALERTS{alertname="@1", alertstate="firing"}

# What the page @1 compares with its threshold: the waits @2, or while it fires, those that are held. @3 is its labels.
page: |-
  max by (@3) (
      @held{@2}
    and on (@3) @firing(@1)
    or
      @wait{@2}
  )

# The firing pages for one cause, each with its cause.
paged: |-
  label_replace(
    ALERTS{alertname=~"Kraftlet(RuntimeMissing|InstancesUnschedulable|InstancesStranded)", alertstate="firing"}@1,
    "cause", "runtime_missing", "alertname", "KraftletRuntimeMissing"
  )
unpagedWait: |-
  max by (@runtime) (
      @wait{scope="instance"}@1
    unless on (@cause)
      @paged(@1)
  )

# 1 for each fresh replica, and for each that started or synced in the last 3m.
replica: group without (runtime) @fresh(kraftlet_runtime_available)
newReplica: |-
  group without (runtime) (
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
tenantFaults: '@fresh(@faultClock({fault="tenant", @1})) > @widespreadSeconds'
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
      kraftlet_problem_duration_seconds{subject="workload", fault="platform", cause=~"pod_refused|controller_silent"}
  )

stuckWorkloads: |-
  (
      kraftlet_workload_stuck_duration_seconds{state="unschedulable", cause!~"scheduling_gated|pod_refused|controller_silent"}
    or
      kraftlet_workload_stuck_duration_seconds{cause=~"node_lost|stray_on_virtual_node"}
  )

# The oldest of @3 in each group @1, of which no tenant (@2) takes all.
capped: |-
  topk by (@1) (@maxAlerts, topk by (@2) (@maxAlertsPerTenant,
    @3
  ))

# Waits with 1e9 added to the platform's, so that a cap keeps those first; `% 1e9` takes it off again. One that is far
# from firing gets nothing added, and so displaces nothing.
listedPlatformFirst: |-
  @fresh(1e9 + (@listed({fault="platform"}) > 3000) or @listed())
clockPlatformFirst: |-
  @fresh(1e9 + (@faultClock({fault="platform"}) > 600) or @faultClock())

# An instance that had another cause in the last 10m has been mended, and is on its way up.
startingCauses: not_starting|not_ready
mended: |-
  (
      @listed({cause=~"@startingCauses"})
    and on (@instance)
      (
          last_over_time(kraftlet_instance_unschedulable_duration_seconds[10m])
        or
          last_over_time(kraftlet_instance_stranded_duration_seconds{cause!~"@startingCauses"}[10m])
      )
  )

# With the names that owners know. An instance with none beyond its project has no info series.
ownersWaits: |-
  max by (project, location, workload, cause, fault) (
      (
          @clockPlatformFirst
        * on (cluster, instance_namespace, instance_name) group_left (location, workload)
          topk by (cluster, instance_namespace, instance_name) (1, kraftlet_stuck_instance_info)
        or on (cluster, instance_namespace, instance_name)
          @clockPlatformFirst
      )
    unless on (@instance)
      @mended
  )
