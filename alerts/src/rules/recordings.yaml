# Under vmalert a recording is readable one evaluation late. These first five read only the exporter's series, so that
# they are equally late and agree with each other.

# 1 where a replica is fresh, 0 where an exporter is there and none is, absent where there is no exporter.
- record: cluster:kraftlet_exporter:fresh
  expr: |-
    max by (cluster, region) (
        group without (runtime) (kraftlet_runtime_available)
      and
        max without (resource) (@dataAge) < @staleSeconds
      or
        0 * kraftlet_exporter_build_info
    )

# The clusters that should have an exporter. Put an inventory query here if you have one.
- record: cluster:kraftlet_exporter:expected
  expr: group by (cluster, region) (last_over_time(kraftlet_exporter_build_info[@expectedFor]))

# 1 for the clusters that can run a runtime, 0 for those that cannot, absent where nobody knows.
- record: cluster_runtime:kraftlet_runtime_available:max
  expr: |-
    max by (@runtime) @fresh(kraftlet_runtime_available)

# The longest wait for each cause. A pushed series gets no staleness marker and would outlive its finding
# by 5m, which is longer than the pages' `for`, so one that its replica has stopped sending is dropped.
- record: @oldest
  expr: |-
    max by (@runtime, state, cause, fault) (
        @fresh(kraftlet_stuck_instances_max_duration_seconds)
      unless
        timestamp(kraftlet_stuck_instances_max_duration_seconds) + 90
          < ignoring (state, cause, fault) group_left () timestamp(kraftlet_runtime_available)
    )

# Whether a finding that is gone can be taken as fixed. 0: a fresh replica sees everything. 1: not yet, since it has
# just started and some instances are within their grace, or Instances have just turned absent. 2: it cannot read Instances.
- record: @doubt
  expr: |-
    min by (@runtime) (
        2 + 0 * @fresh(kraftlet_runtime_available)
      and ignoring (resource, state, runtime)
        (
            @instancesSource(syncing|stale)
          or
            @instancesSource(forbidden)
          and on (cluster) last_over_time(@instancesSource(live)[@expectedFor])
        )
      or
        1 + 0 * @fresh(kraftlet_runtime_available)
      and ignoring (resource, state, runtime)
        (
            @instancesSource(absent)
          and on (cluster) last_over_time(@instancesSource(live)[3m])
        )
      or
        1 + 0 * @fresh(@justStarted)
      and ignoring (state) kraftlet_instances{state="starting"} > 0
      or
        0 * @fresh(kraftlet_runtime_available)
    )

# When the 100 oldest instances got stuck through the platform's fault. Some clocks live in the exporter's memory, so
# this keeps its own last value through a restart. An exporter that sets a clock back without restarting is believed.
- record: @since
  expr: |-
    bottomk by (@runtime) (100, min by (@instance) (
        time() - @fresh(@listed({fault="platform"}))
      or
        @since
      and on (@instance)
        (
            @fresh(@listed({fault="platform"}))
          unless resets(kraftlet_instance_unschedulable_duration_seconds{fault="platform"}[2m5s]) > 0
          unless resets(kraftlet_instance_stranded_duration_seconds{fault="platform"}[2m5s]) > 0
        )
      or
        @since
      unless on (cluster)
        (
            @fresh(kraftlet_runtime_available)
          unless
            @justStarted
          and on (@runtime) @doubt == 0
        )
      and on (cluster) @known
    ))

# The longest wait for each cause that is the platform's fault, as the pages know it.
# 1. By the remembered start, where that is earlier than the exporter's.
# 2. By the exporter's.
# 3. Its own last value, aged, while nobody can confirm that the cause is gone. Unreadable Instances hide the causes
#    named here for any length of time, and the others only for a moment, as between two pods.
- record: @held
  expr: |-
    max by (@runtime, state, cause) (
        0 * @oldest{fault="platform"}
      + on (@cause) group_left ()
        max by (@cause) (
            0 * @fresh(@listed({fault="platform"}))
          + on (@instance) group_left ()
            (time() - @since)
        )
      > @oldest
      or
        @oldest{fault="platform"}
      or on (@cause)
        @held + time()
          - timestamp(@held)
      and
        (
            @whileBlind(@held)
          or
            @held
          and on (@runtime) @doubt == 1
          or
            @held{cause=~"scheduling_gated|no_pod|missing_reference|stuck_terminating"}
          and on (@runtime) @doubt == 2
          or
            @held
          and on (@runtime) @doubt == 2
          unless
            (
                @held
              and on (@runtime) @doubt offset @youngHold == 2
              unless on (@cause) last_over_time(@oldest[@youngHold])
            )
        )
    )
