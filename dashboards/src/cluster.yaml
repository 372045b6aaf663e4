uid: kraftlet-cluster
title: Kraftlet / Cluster
description: One cluster's problems, capacity and starts, and the exporter that watches it.
link: {title: Fleet, url: /d/kraftlet-fleet?@keepVariables}
manyClusters: false
pieces:
  in: cluster="$cluster"
  place: ""

panels:
  - stat: Status
    size: [3, 3]
    description: "@statusMeaning"
    style: status
    queries:
      - expr: |-
          @status()
          or
          vector(6)
  - {use: platformFaults, size: [3, 3]}
  - {use: unknownFaults, size: [3, 3]}
  - {use: tenantFaults, size: [3, 3]}
  - {use: oldestWait, size: [3, 3]}
  - stat: Usable nodes
    size: [3, 3]
    description: Runtime nodes that are Ready, are not cordoned and advertise capacity.
    queries: [{expr: "@nodes(; usable)"}]
  - stat: Data age
    size: [3, 3]
    description: >-
      Since the API server last confirmed the freshest replica's nodes, pods and namespaces; with no exporter, since one
      last reported. From @staleSeconds s on, its findings are ignored.
    style: age
    queries: [{expr: "@age()"}]
  - {use: notListed, size: [3, 3]}

  - {use: problems, size: [24, 6]}
  - {use: instances, size: [24, 7]}
  - {use: byCause, size: [12, 7]}
  - timeseries: Instances by state
    size: [12, 7]
    description: Every instance of the chosen runtimes, in all projects.
    style: counts
    colours: {running: green, starting: blue, unschedulable: red, stranded: orange, inactive: "#6e7079"}
    queries:
      - {expr: "sum by (state) (max by (runtime, state) @fresh(kraftlet_instances{@chosen}))", legend: "{{state}}"}

  - row: Nodes and capacity
  - stat: Room for more
    size: [4, 6]
    description: How many more instances of each size the scheduler would place.
    style: room
    empty: No data
    queries: [{expr: "@headroom", legend: "{{runtime}} {{size}}"}]
  - stat: At risk
    size: [3, 6]
    description: The instances of the fullest node that would find no other if it were lost.
    style: warning
    queries:
      - {expr: "max by (runtime) @fresh(kraftlet_runtime_instances_at_risk{@chosen})", legend: "{{runtime}}"}
  - bargauge: Requested
    size: [7, 6]
    description: Requests over allocatable, on usable nodes. Red from 90%, where KraftletRuntimeNearlyFull starts to count.
    style: requested
    empty: No usable node, or no data
    queries:
      - {expr: "max by (runtime, resource) @fresh(kraftlet_runtime_requested_ratio{@chosen})", legend: "{{runtime}} {{resource}}"}
  - bargauge: Committed
    size: [7, 6]
    description: Limits over allocatable, on usable nodes. Orange from 200%, where KraftletRuntimeOvercommitted starts to count.
    style: committed
    empty: No usable node, or no data
    queries:
      - {expr: "max by (runtime, resource) @fresh(kraftlet_runtime_committed_ratio{@chosen, resource!=\"pods\"})", legend: "{{runtime}} {{resource}}"}
  - stat: Cores
    size: [3, 6]
    description: Allocatable cores. Virtual nodes can advertise cores that no machine has, which misleads autoscalers.
    queries:
      - {expr: "max by (node_type) @fresh(kraftlet_cluster_cpu_cores{@in})", legend: "{{node_type}}"}
  - table: Runtime nodes
    size: [10, 7]
    description: Unusable nodes come first. The node kraftlet-HOST is served by the kraftlet pod on HOST.
    empty: None, unless the status is No data
    queries: [{expr: "group by (node_name, runtime, state) @fresh(kraftlet_node_info{@chosen})"}]
    columns:
      node_name: {title: Node}
      runtime: {title: Runtime, width: 110}
      state: {title: State, style: nodeState, width: 120}
    sort: [State, Node]
  - timeseries: Nodes by state
    size: [7, 7]
    description: "A runtime node is in the first state that holds: not_ready, cordoned, no_capacity, usable."
    style: counts
    colours: {usable: green, not_ready: red, cordoned: yellow, no_capacity: orange}
    queries: [{expr: "@nodes(state; .+)", legend: "{{state}}"}]
  - timeseries: Room over time
    size: [7, 7]
    description: How many more instances of each size the scheduler would have placed.
    style: lines
    queries: [{expr: "@headroom", legend: "{{runtime}} {{size}}"}]

  - row: Availability
  - {use: availability, size: [8, 6]}
  - {use: lostTime, size: [16, 6]}

  - row: Start objective
  - {use: onTime, size: [4, 6]}
  - {use: budget, size: [4, 6]}
  - {use: startTime, size: [5, 6]}
  - {use: starts, size: [11, 6]}

  - row: Other workloads
  - table: Stuck workloads, oldest first
    size: [24, 6]
    description: Pods that are not instances, one row per workload and cause. Orange from 30m, when KraftletWorkloadStuck can fire.
    empty: None, unless the status is No data
    queries:
      - expr: max by (workload_namespace, workload_kind, workload_name, state, cause, detail) @fresh(kraftlet_workload_stuck_pods{@in})
      - expr: max by (workload_namespace, workload_kind, workload_name, state, cause, detail) @fresh(kraftlet_workload_stuck_duration_seconds{@in})
    columns:
      workload_namespace: {title: Namespace, width: 150}
      workload_kind: {title: Kind, width: 120}
      workload_name: {title: Workload, width: 200}
      state: {title: State, width: 130}
      cause: {title: Cause, width: 195}
      detail: {title: Detail, style: detail}
      A: {title: Pods, width: 85}
      B: {title: Stuck for, style: workloadWait, width: 115}
    sort: [-Stuck for, Workload]

  - row: Exporter
  - table: Sources
    size: [12, 8]
    description: What each replica can read. Nodes, pods and namespaces are required; absent is normal for the rest.
    empty: No exporter reports
    queries:
      - expr: |-
          max by (instance, resource, state) (
            kraftlet_exporter_data_age_seconds{@in} * ignoring (state) group_right () kraftlet_exporter_source{@in}
          )
    columns:
      instance: {title: Replica, style: optional}
      resource: {title: Resource, width: 200}
      state: {title: State, style: sourceState, width: 110}
      A: {title: Data age, style: age, width: 115}
    sort: [-Data age, Replica, Resource]
  - timeseries: Replicas by version
    size: [8, 8]
    description: A gap means that no exporter reported.
    style: lines
    queries: [{expr: "count by (version) (kraftlet_exporter_build_info{@in})", legend: "{{version}}"}]
  - stat: Objects skipped
    size: [4, 8]
    description: Objects that could not be decoded since the replica started. Its log names them.
    style: warning
    queries:
      - expr: |-
          max(sum without (resource) (kraftlet_exporter_undecodable_objects_total{@in}))
          or
          0 * group(kraftlet_exporter_build_info{@in})
