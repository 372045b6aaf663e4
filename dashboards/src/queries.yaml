# Pieces for both dashboards, beside those of alerts/src/queries.yaml. Each dashboard defines @in, its cluster's matcher.

dataAge: kraftlet_exporter_data_age_seconds{@in, @required}
chosen: '@in, runtime=~"$runtime"'
ofProject: '@chosen, project=~"$project"'
available: '@fresh(kraftlet_runtime_available{@chosen})'

# 0 where a replica is fresh, so that not knowing never reads as zero. @1 is the grouping, here and below.
zero: 0 * group by (@1) @available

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
  5 * group by (@1) @fresh(kraftlet_stuck_instances{@chosen, fault="platform"})
  or
  3 * group by (@1) (
      max by (@runtime) @available == 0
    and
      (
          max by (@runtime) @fresh(kraftlet_nodes{@in}) > 0
        or
          max by (@runtime) (max_over_time(kraftlet_runtime_available{@in}[@runtimeLostFor])) == 1
      )
  )
  or
  2 * group by (@1) @fresh(kraftlet_stuck_instances{@chosen, fault="tenant"})
  or
  max by (@1) @available
  or
  0 * group by (@1) @fresh(kraftlet_runtime_available{@in})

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
monthsStarts: sum(sum_over_time(@starts{@chosen, result=~"@1"}[30d]))
monthsLateShare: '@monthsStarts(late) / (@monthsStarts(late|on_time) > 0)'
startTime: histogram_quantile(@1, sum by (le) (sum_over_time(@startBuckets{@chosen}[@2]))) >= 0

statusMeaning: >-
  Stuck: instances wait through a fault of the platform. No data: no exporter, or none with fresh data. Runtime down: no
  node is usable, though there are some or one was in the last @runtimeLostFor. Tenant faults: only their owners can fix the stuck
  instances. Healthy: a node is usable and no instance is stuck. No runtime: no node and no demand, which is normal. The
  project variable does not change the status.
exact: Exact for all projects; for chosen projects it counts the listed instances, which --max-series caps.
waitColours: >-
  Yellow from 5m, when a missing runtime pages; orange from 15m, when any other platform cause does; red from 1h.
keepVariables: ${datasource:queryparam}&${runtime:queryparam}&${project:queryparam}
