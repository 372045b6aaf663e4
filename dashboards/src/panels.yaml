# Panels that both dashboards `use`. A dashboard may add to one, or replace its keys.

platformFaults:
  stat: "Stuck: platform"
  description: Instances that are unschedulable or stranded through a fault of the platform. @exact
  style: alarm
  queries:
    - expr: |-
        @stuck(; platform)
        or
        @zero()
unknownFaults:
  stat: "Stuck: unknown"
  description: Instances for which nothing shows whether the platform or the owner must act. @exact
  style: warning
  queries:
    - expr: |-
        @stuck(; unknown)
        or
        @zero()
tenantFaults:
  stat: "Stuck: tenants"
  description: Instances that only their owners can fix. @exact
  style: caution
  queries:
    - expr: |-
        @stuck(; tenant)
        or
        @zero()
oldestWait:
  stat: Oldest wait
  description: Of any stuck instance. @waitColours
  style: wait
  queries: [{expr: "@oldestWait()"}]
notListed:
  stat: Not listed
  description: >-
    Findings that --max-series left out. Above zero, the lists of instances and workloads and the project filter are
    incomplete; totals of instances and pages are still exact.
  style: dropped
  queries:
    - expr: |-
        sum(
          max by (cluster, region, subject) (
              @fresh(kraftlet_exporter_series_dropped{@in})
            and ignoring (subject, runtime) kraftlet_runtime_available{@in}
          )
        )

problems:
  table: Problems
  description: >-
    Findings with one cause and culprit, in all projects: the platform's first and tenants' last, instances before workloads, oldest first.
    For evidence and a remedy, run kraftlet-exporter explain in that cluster. @waitColours
  empty: None, unless the status is No data
  queries:
    - expr: "@perProblem(kraftlet_problem_findings; kraftlet_stuck_instances)"
    - expr: "@problemAge"
    - expr: |-
        1000 * (time() - @problemAge)
    # Sorting by the label would put tenants' faults before unknown ones.
    - expr: |-
        0 * @problemAge
        + on (fault) group_left () (
            label_replace(vector(1), "fault", "platform", "", "")
          or label_replace(vector(2), "fault", "unknown", "", "")
          or label_replace(vector(3), "fault", "tenant", "", "")
        )
  columns:
    cluster: {title: Cluster, style: cluster, width: 170}
    D: {title: Fault, style: rankedFault, width: 95}
    cause: {title: Cause, width: 195}
    detail: {title: Detail, style: detail}
    A: {title: Stuck, width: 90}
    subject: {title: Subject, width: 105}
    runtime: {title: Runtime, style: optional, width: 140}
    B: {title: For, style: wait, width: 105}
    C: {title: Since, style: date, width: 130}
  hide: [fault]
  sort: [Fault, Subject, -For, Cluster, Cause]

instances:
  table: Oldest stuck instances
  description: The 100 oldest. For the whole story, run kraftlet-exporter explain NAMESPACE/INSTANCE. @waitColours
  empty: None, unless the status is No data
  queries:
    - expr: |-
        topk(100, max by (@place runtime, project, instance_namespace, instance_name, cause, fault, detail) @fresh(@listed({@ofProject})))
  columns:
    cluster: {title: Cluster, style: cluster, width: 170}
    project: {title: Project, width: 130}
    instance_namespace: {title: Namespace, width: 150}
    instance_name: {title: Instance, width: 170}
    runtime: {title: Runtime, width: 140}
    cause: {title: Cause, width: 195}
    fault: {title: Fault, style: fault, width: 95}
    detail: {title: Detail, style: detail}
    A: {title: Stuck for, style: wait, width: 115}
  sort: [-Stuck for, Instance]

byCause:
  timeseries: Stuck instances by cause
  description: >-
    Red for the platform's faults, orange for unknown ones and yellow for tenants'. A gap means that no exporter had fresh data; the total shows 0
    when nothing was stuck. @exact
  style: counts
  queries:
    - {expr: "@stuck(cause; platform)", legend: "{{cause}}", style: platform}
    - {expr: "@stuck(cause; unknown)", legend: "{{cause}} (unknown fault)", style: unexplained}
    - {expr: "@stuck(cause; tenant)", legend: "{{cause}} (tenant)", style: tenant}
    - legend: total
      style: total
      expr: |-
        @stuck(; .+)
        or
        @zero()

availability:
  stat: Availability, 30 days
  description: >-
    The share of the time for which instances were wanted that they did not spend stuck: counting all but tenants' own
    faults, and counting those too. It needs the rule file.
  style: availability
  queries:
    - {expr: "@availability(30d; platform|unknown)", legend: "tenants' faults aside"}
    - {expr: "@availability(30d; .+)", legend: all faults}
lostTime:
  timeseries: Instance time lost in the last hour, by fault
  description: The time that instances have spent stuck, added up. It needs the rule file.
  style: lostTime
  empty: None recorded
  colours: {platform: red, unknown: orange, tenant: yellow}
  queries:
    - {expr: "sum by (fault) (sum_over_time(@lostSeconds{@chosen}[1h]))", legend: "{{fault}}"}

onTime:
  stat: On time, 30 days
  description: Starts within their runtime's startObjective, less tenants' faults and cancelled ones. It needs the rule file.
  style: onTime
  queries: [{expr: "1 - @monthsLateShare"}]
budget:
  stat: Start budget left
  description: What is left of the late starts that a target of @startTarget allows in 30 days. It needs the rule file.
  style: budget
  queries: [{expr: "1 - @monthsLateShare / (1 - @startTarget)"}]
startTime:
  stat: Time to start, 30 days
  description: Of the instances that did start, estimated from the histogram's buckets. It needs the rule file.
  style: startTime
  queries:
    - {expr: "@startTime(0.5; 30d)", legend: median}
    - {expr: "@startTime(0.99; 30d)", legend: p99}
starts:
  timeseries: Starts in the last hour, by result
  description: A start is late as soon as its objective passes, whether or not it ever runs. It needs the rule file.
  style: counts
  empty: No starts recorded
  colours: {on_time: green, late: red, tenant: yellow, cancelled: "#6e7079"}
  queries:
    - {expr: "sum by (result) (sum_over_time(@starts{@chosen}[1h]))", legend: "{{result}}"}
