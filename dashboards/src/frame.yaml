# What both dashboards have besides their panels, in Grafana's own form.
dashboard:
  tags: [kraftlet]
  editable: true
  graphTooltip: 1
  schemaVersion: 39
  time: {from: now-6h, to: now}
  refresh: 1m
link: {type: link, icon: dashboard, keepTime: true, includeVars: false}
datasource: {type: prometheus, uid: "${datasource}"}
datasourceVariable: {name: datasource, label: Data source, type: datasource, query: prometheus, current: {}, options: []}
variable: {type: query, refresh: 2, sort: 1, multi: false, includeAll: false, current: {}, options: []}
variableWithAll: {multi: true, includeAll: true, allValue: .*, current: {text: [All], value: [$__all]}}
variables:
  - name: cluster
    label: Cluster
    description: Empty where the series have no cluster label.
    query: label_values({__name__=~"kraftlet_exporter_build_info|cluster:kraftlet_exporter:expected"}, cluster)
  - name: runtime
    label: Runtime
    description: The runtimes that the exporter is configured with, and other classes that had a stuck instance.
    query: label_values({__name__=~"kraftlet_runtime_available|kraftlet_stuck_instances", @in}, runtime)
  - name: project
    label: Project
    description: The projects that had a stuck instance in the time range.
    query: label_values({__name__=~"kraftlet_instance_unschedulable_duration_seconds|kraftlet_instance_stranded_duration_seconds", @in}, project)

# By the type of a panel.
types:
  stat:
    options: {reduceOptions: {calcs: [last], fields: "", values: false}, colorMode: value, graphMode: none, textMode: value, text: {titleSize: 14, valueSize: 28}}
  bargauge:
    options: {reduceOptions: {calcs: [last], fields: "", values: false}, orientation: horizontal, displayMode: basic, showUnfilled: true, text: {titleSize: 14, valueSize: 18}}
  timeseries:
    options: {legend: {showLegend: true, displayMode: list, placement: bottom, calcs: []}, tooltip: {mode: multi, sort: desc}}
  table:
    options: {showHeader: true, cellHeight: sm}
    custom: {align: left, cellOptions: {type: auto}, filterable: true, minWidth: 110}
