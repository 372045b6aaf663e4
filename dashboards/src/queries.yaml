# Pieces for both dashboards, beside those of alerts/src/queries.yaml. Each dashboard defines @in, its cluster's matcher.

dataAge: kraftlet_exporter_data_age_seconds{@in, @required}
chosen: '@in, runtime=~"$runtime"'
ofProject: '@chosen, project=~"$project"'
available: '@fresh(kraftlet_runtime_available{@chosen})'

# 0 where a replica is fresh, so that not knowing never reads as zero. @1 is the grouping, here and below.
zero: 0 * group by (@1) @fresh(kraftlet_runtime_available{@in})

# The totals have no project label, so they match only when All is chosen. @2 is the fault.
stuck: |-
  sum by (@1) (
    max by (@cause, fault) @fresh(kraftlet_stuck_instances{@ofProject, fault=~"@2"})
  )
  or
  count by (@1) (
    group by (@instance, cause) @fresh(@listed({@ofProject, fault=~"@2"}))
  )

oldestWait: |-
  max by (@1) @fresh(kraftlet_stuck_instances_max_duration_seconds{@ofProject})
  or
  max by (@1) @fresh(@listed({@ofProject}))
  or
  @zero(@1)

nodes: |-
  sum by (@1) (
    max by (@runtime, state) @fresh(kraftlet_nodes{@chosen, state=~"@2"})
  )

# The worst thing, by the values of the status style. It is absent where no replica is fresh.
status: |-
  7 * group by (@1) @fresh(kraftlet_stuck_instances{@chosen, fault="platform"})
  or
  5 * group by (@1) @withoutInstances
  or
  4 * group by (@1) (
      max by (@runtime) @serving == 0
    and on (cluster, runtime)
      (
          max by (@runtime) @fresh(kraftlet_nodes{@in}) > 0
        or
          max by (@runtime) (max_over_time(kraftlet_runtime_available{@in}[@runtimeLostFor])) == 1
        or
          @advertised
      )
  )
  or
  3 * group by (@1) @fresh(kraftlet_stuck_instances{@chosen, fault="unknown"})
  or
  2 * group by (@1) @fresh(kraftlet_stuck_instances{@chosen, fault="tenant"})
  or
  max by (@1) @available
  or
  @zero(@1)

serving: '@servingNow({@chosen})'

# The hub need not be among the chosen clusters, so its own age is not looked at.
advertised: |-
  group by (cluster, runtime) (
    label_replace(kraftlet_runtime_advertised{member=~"$cluster", runtime=~"$runtime"}, "cluster", "$1", "member", "(.*)")
  )

# Clusters in which no fresh replica can read the Instances.
withoutInstances: |-
  (
      @fresh(kraftlet_exporter_source{@in, resource="instances", state=~"forbidden|stale"})
    and ignoring (resource, state, runtime) kraftlet_runtime_available{@in}
    unless on (cluster)
      @fresh(kraftlet_exporter_source{@in, resource="instances", state=~"live|absent"})
  )

# By the values of the serving style, for each runtime that a cluster has nodes of or is offered in.
servingState: |-
  3 * group by (cluster, runtime) (max by (cluster, runtime) @serving == 0 and @advertised)
  or
  0 * group by (cluster, runtime) (max by (cluster, runtime) @serving == 1)
  or
  2 * group by (cluster, runtime) (max by (cluster, runtime) @serving == 0 and @provided)
  or
  group by (cluster, runtime) (@advertised or @provided)
provided: max by (cluster, runtime) (kraftlet_nodes{@chosen}) > 0

unwatched: |-
  (
      group by (cluster, region) (kraftlet_exporter_build_info{@in})
    or on (cluster)
      group by (cluster, region) (last_over_time(kraftlet_exporter_build_info{@in}[@expectedFor]))
    or on (cluster)
      group by (cluster, region) (cluster:kraftlet_exporter:expected{@in})
  )
  unless on (cluster) @fresh(kraftlet_runtime_available{@in})

age: |-
  min by (@1) (max without (resource) (@dataAge))
  or on (cluster)
  time() - max by (@1) (max_over_time(timestamp(kraftlet_exporter_build_info{@in})[@expectedFor:1m]))

# A figure (@1) per problem. Where the cap or an older exporter gives a cause no problem, its total (@2) stands in.
perProblem: |-
  max by (@place subject, runtime, cause, fault, detail) (
      @fresh(@1{@in, runtime=~"$runtime|"})
    or on (cluster, runtime, cause, fault)
      label_replace(@fresh(@2{@chosen}), "subject", "instance", "", "")
  )
problemAge: '@perProblem(kraftlet_problem_duration_seconds; kraftlet_stuck_instances_max_duration_seconds)'

# The scheduler would still place pods on a dead node that has no taint yet.
headroom: |-
  min by (@runtime, size) @fresh(kraftlet_runtime_headroom_instances{@chosen})
  * on (@runtime) group_left ()
  max by (@runtime) @available
# The share of the wanted instance-seconds of the span @1 that was not lost to the faults @2.
availability: |-
  1 - (
      sum(sum_over_time(@lostSeconds{@chosen, fault=~"@2"}[@1]))
    or
      vector(0)
  ) / (sum(sum_over_time(@wantedSeconds{@chosen}[@1])) > 0)
monthsStarts: sum(sum_over_time(@starts{@chosen, result=~"@1"}[30d]))
monthsLateShare: '@monthsStarts(late) / (@monthsStarts(late|on_time) > 0)'
startTime: histogram_quantile(@1, sum by (le) (sum_over_time(@startBuckets{@chosen}[@2]))) >= 0

statusMeaning: >-
  Stuck: instances wait through a fault of the platform. No data: no exporter, or none with fresh data. Half blind: Instances
  cannot be read. Not serving: no instance could start, though the runtime has nodes, is advertised or had a node in the last
  @runtimeLostFor. Unexplained: instances are stuck, and nothing shows whose fault it is. Tenant faults: only their owners can fix
  the stuck instances. Healthy: a node is usable and no instance is stuck. No runtime: no node and no demand, which is normal. The
  project variable does not change the status.
exact: Exact for all projects; for chosen projects it counts the listed instances, which --max-series caps.
waitColours: >-
  Yellow from 5m, when a missing runtime pages; orange from 15m, when any other platform cause does; red from 1h.
keepVariables: ${datasource:queryparam}&${runtime:queryparam}&${project:queryparam}
