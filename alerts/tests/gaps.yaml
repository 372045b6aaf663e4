# An instance that is stuck stays paged, whatever its cause or the exporter do. HistoriesIT mixes these cases at random.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: a cause that changes every 2m pages, until the fix
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x35
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x35
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x35
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="insufficient_capacity", fault="platform"}
        values: 0 60 stale _ 240 300 stale _ 480 540 stale _ 720 780 stale _ 960 1020 stale _ 1200 1260 stale _ 1440 1500 stale _ 1680 1740 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: _ _ 120 180 stale _ 360 420 stale _ 600 660 stale _ 840 900 stale _ 1080 1140 stale _ 1320 1380 stale _ 1560 1620 stale _ stale
    alert_rule_test:
      - {eval_time: 19m, alertname: KraftletInstancesStuck, exp_alerts: []}
      - eval_time: 20m
        alertname: KraftletInstancesStuck
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft}
            exp_annotations:
              summary: Instances are stuck, not by their owners' fault as far as is known, and no page for one cause covers them.
              description: >-
                No page for one cause covers this, as when the cause changes. At present: This cluster cannot place
                unikraft instances: insufficient_capacity; 1 instance is waiting, the oldest for 20m. Next, in that
                cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      # From 20m to 29m.
      - eval_time: 35m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesStuck"}', value: 10}

  - name: a page whose cause changes resolves, and another fires in the same evaluation
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x12
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x12
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x12
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="insufficient_capacity", fault="platform"}
        values: 1000+60x5 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: _x6 1360+60x6
    promql_expr_test:
      - eval_time: 6m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="KraftletInstancesStuck"}', value: 1}
      # From 2m to 5m and from 8m on, with 6m to 8m bridged.
      - eval_time: 12m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 9}
          - {labels: '{alertname="KraftletInstancesStuck"}', value: 3}

  - name: a page holds through a restart, the grace after it, and a clock that starts again
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x4 stale 1x34
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x4 stale 1x34
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x4 stale 20x34
      - series: kraftlet_instances{runtime="unikraft", state="starting"}
        values: 0x4 stale 1 0x33
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 1000+60x4 stale _ 60+60x33
    promql_expr_test:
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 39}

  - name: a restart before the page does not delay it
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x9 stale 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x9 stale 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x9 stale 20x20
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 0+60x9 stale 0+60x20
      - series: kraftlet_instance_unschedulable_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", cause="no_pod", fault="platform"}
        values: 0+60x9 stale 0+60x20
    promql_expr_test:
      # From 18m on, as with no restart.
      - eval_time: 31m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 14}

  - name: a page holds while a restarted exporter cannot read Instances, and says so
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x4 stale 1x34
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x4 stale 1x34
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x4 stale 20x34
      - series: kraftlet_exporter_source{resource="instances", state="stale"}
        values: _x6 1x28 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="scheduling_gated", fault="platform"}
        values: 1000+60x4 stale
    alert_rule_test:
      - eval_time: 30m
        alertname: KraftletInstancesUnschedulable
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft, cause: scheduling_gated}
            exp_annotations:
              summary: Instances cannot be placed on any node, through a fault of the platform.
              description: >-
                This cluster had unikraft instances stuck on scheduling_gated when it was last seen. Its exporter
                cannot read Instances, so this page holds. Next, in that cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesUnschedulable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      - eval_time: 30m
        expr: cluster_runtime:kraftlet_exporter:doubt
        exp_samples:
          - {labels: 'cluster_runtime:kraftlet_exporter:doubt{runtime="unikraft"}', value: 2}
      - eval_time: 30m
        expr: max by (cause) (cluster_runtime_cause:kraftlet_stuck_instances_held_duration_seconds:max)
        exp_samples:
          - {labels: '{cause="scheduling_gated"}', value: 1240}
      # From 2m until Instances show that it is fixed, at 35m.
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 33}
          - {labels: '{alertname="KraftletExporterBlind"}', value: 15}

  - name: Instances that were always forbidden, and may not exist, hold no page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x10
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x10
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x10
      - series: kraftlet_exporter_source{resource="instances", state="forbidden"}
        values: 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="scheduling_gated", fault="platform"}
        values: 1000+60x4 stale
    promql_expr_test:
      - eval_time: 10m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 3}

  - name: Instances that are absent for one scrape resolve no page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x10
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x10
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x10
      - series: kraftlet_exporter_source{resource="instances", state="live"}
        values: 1x4 stale 1x4
      - series: kraftlet_exporter_source{resource="instances", state="absent"}
        values: _x5 1 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 1000+60x4 stale 1360+60x4
    promql_expr_test:
      - eval_time: 10m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 9}

  - name: young findings hold a page for under 20m after the fix
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x40
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x40
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 1000+60x4 120x35
    alert_rule_test:
      - eval_time: 10m
        alertname: KraftletInstancesStranded
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft, cause: node_lost}
            exp_annotations:
              summary: Instances have a node and are not running or not leaving, through a fault of the platform.
              description: >-
                This cluster has stranded unikraft instances: node_lost; 1 instance is stuck, the oldest for 2m. A
                wait of 20m was seen, so this page holds in case its clock was set back. Next, in that cluster:
                kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesStranded.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      - eval_time: 21m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 1}
      - eval_time: 23m
        expr: ALERTS
        exp_samples: []
      - eval_time: 40m
        expr: ALERTS
        exp_samples: []

  - name: the same instance, made again and again by its owner, never pages
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x40
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x40
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 60+60x7 60+60x7 60+60x7 60+60x7 60+60x7
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", cause="not_starting", fault="platform"}
        values: 60+60x7 60+60x7 60+60x7 60+60x7 60+60x7
    promql_expr_test:
      - eval_time: 39m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples: []

  - name: a page outlasts a long outage that ends with Instances unreadable
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x4 stale _x24 1x30
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x4 stale _x24 1x30
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x4 stale _x24 20x30
      - series: kraftlet_exporter_source{resource="instances", state="stale"}
        values: _x30 1x30
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 1000+60x4 stale
    promql_expr_test:
      # From 2m on.
      - eval_time: 60m
        expr: sum(count_over_time(ALERTS{alertname="KraftletInstancesStranded", alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{}', value: 59}

  - name: a long wait for the owner's own fault does not count towards a page, also through a restart
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x5 stale 1x10
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x5 stale 1x10
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x5 stale 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: _x2 60+60x3 stale 360+60x3 stale
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="web-0", cause="not_starting", fault="platform"}
        values: _x2 7200+60x3 stale 7500+60x3 stale
      - series: kraftlet_instance_fault_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="web-0", cause="not_starting", fault="platform"}
        values: _x2 60+60x3 stale 360+60x3 stale
    promql_expr_test:
      - eval_time: 16m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples: []

  - name: a fix raises no new page for the young findings of another cause
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x40
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x40
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: _x25 1000+60x4 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 90x40
    promql_expr_test:
      # From 27m until the fix.
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 3}
