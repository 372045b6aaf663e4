# Under vmalert a recording is readable one evaluation late. Those down to the oldest faults follow the exporter's own
# series, so that they are equally late and agree with each other.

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

# The inventory: every cluster that has reported, but for the retired ones. Put your own query here if you have one.
# 1. Those that report.
# 2. Those that were expected. An exporter with no cluster label that goes as a new cluster comes has gained the label.
# 3, 4. Those that were expected, or that reported, while the rules did not run.
- record: @expected
  expr: |-
    group by (cluster, region) (
        kraftlet_exporter_build_info{cluster!~"@retiredClusters"}
      or on (cluster)
        @expected{cluster!~"@retiredClusters"}
      unless on (cluster)
        (
            kraftlet_exporter_build_info{cluster=""} offset 6m
          and on ()
            (kraftlet_exporter_build_info unless on (cluster) last_over_time(kraftlet_exporter_build_info[1h] offset 6m))
        )
      or on (cluster)
        last_over_time(@expected{cluster!="", cluster!~"@retiredClusters"}[@expectedFor])
      or on (cluster)
        last_over_time(kraftlet_exporter_build_info{cluster!="", cluster!~"@retiredClusters"}[@expectedFor])
    )

# 1 for the clusters that have a usable node of a runtime, 0 for those that have none, absent where nobody knows.
- record: cluster_runtime:kraftlet_runtime_available:max
  expr: |-
    max by (@runtime) @fresh(kraftlet_runtime_available)

# The same for whether an instance could start now.
- record: @serving
  expr: |-
    max by (@runtime) @servingNow()

# How little the cluster's best replica knows. From 2 on, a finding that is gone cannot be taken as fixed.
# 4: there is no fresh replica.
# 3: it cannot read Instances. An exporter that knows no WorkloadDeployments is too old to tell `forbidden` from
#    `absent`, so there it takes another sign that Instances exist.
# 2: Instances have just turned absent; or it has just started or got them back, and is listing or has instances within
#    their grace. Those of a class that no runtime claims are not counted by state, so any may be.
# 1: it has just restarted, so its clocks may be short.
- record: @doubt
  expr: |-
    min by (cluster) (
        3 * @replica
      and ignoring (resource, state)
        (
            @instancesSource(syncing|stale)
          or
            @instancesSource(forbidden)
          and on (cluster)
            (
                kraftlet_exporter_source{resource="workloaddeployments"}
              or kraftlet_nodes > 0
              or last_over_time(@instancesSource(live)[@expectedFor])
            )
        )
      or
        2 * @replica
      and ignoring (resource, state, runtime)
        (
            @instancesSource(absent)
          and on (cluster) last_over_time(@instancesSource(live)[3m])
          or
            (
                kraftlet_exporter_source{state="syncing"}
              or kraftlet_instances{state="starting"} > 0
              or kraftlet_wanted_instance_seconds_total unless kraftlet_runtime_available
            )
          and ignoring (resource, state, runtime)
            (
                last_over_time(@instancesSource(forbidden|stale)[3m])
              or
                @newReplica
            )
        )
      or
        @replica
      and
        @newReplica
      and on (cluster) @expected offset 4m
      or
        0 * @replica
      or
        4 * group by (cluster) (@expected or last_over_time(kraftlet_exporter_build_info[1h]))
    )

# The longest that a fault has held, for each cause. It stands below the doubt, so that an exporter that comes back
# between the two rules does not end the doubt before its findings are here.
- record: @oldest
  expr: |-
    max by (@runtime, state, cause, fault) @current(kraftlet_stuck_instances_max_duration_seconds)

# When the platform's fault began for the 100 oldest instances. Some clocks live in the exporter's memory, so this keeps
# its own last value: while the instance stays stuck and no exporter sets its clock back, and through a restart.
- record: @since
  expr: |-
    bottomk by (@runtime) (100, min by (@instance) (
        time() - @fresh(@faultClock({fault="platform"}))
      or
        @since
      and on (@instance)
        (
            @fresh(@listed({fault="platform"}))
          unless resets(kraftlet_instance_unschedulable_duration_seconds{fault="platform"}[2m5s]) > 0
          unless resets(kraftlet_instance_stranded_duration_seconds{fault="platform"}[2m5s]) > 0
        )
      or
        last_over_time(@since[3m])
      and on (cluster) @doubt > 0
    ))

# The waits that start a page, by scope:
# instance: of one instance through the platform's fault, by the remembered start where that is the earlier.
# outage: of many that were running. shared: of several projects, with the fault unknown.
- record: @wait
  expr: |-
    max by (@runtime, state, cause, scope) (
        label_replace(
            0 * @oldest{fault="platform"}
          + on (@cause) group_left ()
            max by (@cause) (
                0 * @current(@listed({fault="platform"}))
              + on (@instance) group_left ()
                (time() - @since)
            )
          > @oldest
          or
            @oldest{fault="platform"},
          "scope", "instance", "", ""
        )
      or
        label_replace(@current(kraftlet_outage_duration_seconds), "scope", "outage", "", "")
      or
        label_replace(@current(kraftlet_shared_unexplained_duration_seconds), "scope", "shared", "", "")
    )

# The waits that keep a page firing. The label on the first only lets `max` choose between it and the others.
# 1. The longest of the recent past, while the cause has any wait: its oldest instance may have gone, or lost its clock.
# 2. The last value, while nobody can confirm a fix.
# 3. The same for a while afterwards, if the cause is still there or all clocks are younger. A restarted exporter may
#    have lost the evidence for the fault, or may find another cause.
- record: @held
  expr: |-
    max by (@runtime, state, cause, scope) (
        label_replace(max_over_time(@wait[@youngHold]) and @wait, "fault", "any", "", "")
      or
        @held and on (cluster) @doubt >= 2
      or
        (
            @held
          and on (@cause) @oldest{fault!="tenant"}
          or
            @held
          > on (@runtime) group_left () max by (@runtime) (@oldest{fault="platform"})
        )
      and on (cluster) max_over_time(@doubt[@youngHold]) > 0
    )

# The waits that no page for one cause covers. 4m outlasts those pages' `for`; the shared ones get 2m as their own.
- record: @unpaged
  expr: |-
    max by (@runtime) (
        @unpagedWait( offset 4m)
      <=
        @unpagedWait()
      or
        @wait{scope="shared"} and on (@runtime) @wait{scope="shared"} offset 2m
    )
