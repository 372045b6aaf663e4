uid: kraftlet-fleet
title: Kraftlet / Fleet
description: Which clusters can start an instance, and what is wrong, where and since when.
link: {title: One cluster, url: /d/kraftlet-cluster?@keepVariables}
manyClusters: true
pieces:
  in: cluster=~"$cluster"
  place: cluster,

# Panels flow from left to right in 24 columns, each to the highest free place. A size is a width and a height.
panels:
  - table: Can an instance start now?
    size: [12, 9]
    description: >-
      Each runtime that a cluster has nodes of, or that the hub advertises in it. Serving means that an instance of the smallest
      size would be placed, and that starts do not fail on every node. It is not known on stale data, or from an exporter of 0.2.0
      that has a usable node.
    empty: No cluster has a runtime, or no data
    queries:
      - expr: "@servingState"
      - expr: |-
          @advertised
          or
          0 * (@servingState)
    columns:
      cluster: {title: Cluster, style: cluster}
      runtime: {title: Runtime, width: 140}
      A: {title: Serving, style: serving, width: 140}
      B: {title: Advertised, style: offered, width: 130}
    sort: [-Serving, Cluster, Runtime]
  - stat: Clusters with no data
    size: [4, 3]
    description: >-
      Clusters that are expected, or had an exporter in the last @expectedFor, and have none with fresh data. Every other figure
      here leaves them out.
    style: unknown
    queries:
      - expr: |-
          count(
            @unwatched
          )
          or
          @zero()
  - stat: Clusters
    size: [4, 3]
    description: Those with a usable node of a chosen runtime, and those where another instance of some size would fit.
    queries:
      - {expr: "sum(max by (cluster, region) @available)", legend: can run it}
      - {expr: "sum(max by (cluster, region) (@headroom) > bool 0)", legend: have room}
  - {use: notListed, size: [4, 3]}
  - {use: platformFaults, size: [4, 3]}
  - {use: unknownFaults, size: [4, 3]}
  - {use: tenantFaults, size: [4, 3]}
  - {use: oldestWait, size: [4, 3]}
  - {use: budget, size: [8, 3]}

  - {use: problems, size: [24, 10]}

  - table: Clusters, worst first
    size: [24, 19]
    description: >-
      @statusMeaning Room is for the size of which most would fit. Committed is limits over allocatable, for the fullest resource.
    empty: unknown
    queries:
      - expr: |-
          @status(cluster, region)
          or
          6 * @unwatched
      - expr: |-
          @stuck(cluster, region; .+)
          or
          @zero(cluster, region)
      - expr: "@oldestWait(cluster, region)"
      - expr: |-
          count by (cluster, region) (
            group by (cluster, region, workload_namespace, workload_kind, workload_name) @fresh(kraftlet_workload_stuck_pods{@in})
          )
          or
          @zero(cluster, region)
      - expr: "@nodes(cluster, region; usable)"
      - expr: "@nodes(cluster, region; .+)"
      - expr: |-
          max by (cluster, region) (@headroom)
          and
          @nodes(cluster, region; .+) > 0
      - expr: max by (cluster, region) @fresh(kraftlet_runtime_committed_ratio{@chosen})
      - expr: "@age(cluster, region)"
    columns:
      cluster: {title: Cluster, style: cluster, width: 190}
      region: {title: Region, style: optional, width: 130}
      A: {title: Status, style: status, width: 130}
      B: {title: Stuck instances, style: alarm, width: 160}
      C: {title: Oldest wait, style: wait}
      D: {title: Stuck workloads, style: warning, width: 165}
      E: {title: Usable nodes, width: 145}
      F: {title: Nodes, width: 95}
      G: {title: Room, style: room, width: 95}
      H: {title: Committed, style: committedCell}
      I: {title: Data age, style: age}
    sort: [-Status, Cluster]

  - row: Stuck instances
  - {use: instances, size: [24, 8]}
  - {use: byCause, size: [24, 8]}

  - row: Availability
  - {use: availability, size: [8, 6]}
  - {use: lostTime, size: [16, 6]}

  - row: Start objective
  - {use: onTime, size: [5, 7]}
  - {use: startTime, size: [5, 7]}
  - {use: starts, size: [14, 7]}
