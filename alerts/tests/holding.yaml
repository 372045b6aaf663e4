# A page resolves when a fresh replica says that the fault is mended, and only then.
# count_over_time(ALERTS) counts the minutes that an alert fired, so it shows a gap or a blip at any time.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: a restart resolves no page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="a"}
        values: 1x5 stale
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft"}
        values: 0x5 stale
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", resource="pods"}
        values: 20x5 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x5 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000+60x5 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1x5 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1000+60x5 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1x5 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000+60x5 stale
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="b"}
        values: _x7 1x13
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft"}
        values: _x9 0x11
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="pods"}
        values: _x7 20x13
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x9 1x11
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x9 1540+60x11
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: _x9 1x11
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: _x9 1540+60x11
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: _x9 1x11
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: _x9 1540+60x11
    promql_expr_test:
      # From 2m to 20m.
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 19}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 19}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 19}

  - name: a restart resolves no page where there is no cluster label
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x5 stale _x2 1x11
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 0x5 stale _x2 0x11
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x5 stale _x2 20x11
      - series: kraftlet_stuck_instances{runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x5 stale _x2 1x11
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x5 stale _x2 1540x11
      - series: kraftlet_stuck_instances{runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1x5 stale _x2 1x11
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1000x5 stale _x2 1540x11
      - series: kraftlet_stuck_instances{runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1x5 stale _x2 1x11
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000x5 stale _x2 1540x11
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 19}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 19}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 19}

  - name: a 20-minute outage of the API server resolves no page, and the text says that it is held
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x35
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x35
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4 60+60x19 20x10
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x35
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000+60x35
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1x35
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1000+60x35
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1x35
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000+60x35
    alert_rule_test:
      - eval_time: 20m
        alertname: KraftletRuntimeMissing
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft}
            exp_annotations:
              summary: Instances are waiting in a cluster that has no node of their runtime.
              description: >-
                us-west-1-alice had unikraft instances stuck on runtime_missing when it was last seen. No exporter
                there has fresh data, so this page holds until one does. Next, in that cluster: kraftlet-exporter
                explain
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeMissing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
    promql_expr_test:
      - eval_time: 35m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 34}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 34}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 34}
          - {labels: '{alertname="KraftletExporterBlind"}', value: 11}

  - name: a 20-minute outage of the metrics pipeline resolves no page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x35
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x35
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x35
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x4 _x20 1x10
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x4 _x20 0x10
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4 _x20 20x10
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x4 _x20 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x4 _x20 2500x10
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1x4 _x20 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1000x4 _x20 2500x10
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1x4 _x20 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000x4 _x20 2500x10
    promql_expr_test:
      - eval_time: 35m
        expr: count_over_time(ALERTS{alertname="KraftletRuntimeMissing", alertstate="firing"}[2d])
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing", alertstate="firing", cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", severity="critical"}', value: 34}

  - name: a changing count resolves no page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x8
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x8
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x8
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1 3 3 200 7 1 2 9 4
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000 1060 1120 1180 950 1010 1070 1130 1190
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1 3 3 200 7 1 2 9 4
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1000 1060 1120 1180 950 1010 1070 1130 1190
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1 3 3 200 7 1 2 9 4
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000 1060 1120 1180 950 1010 1070 1130 1190
    promql_expr_test:
      - eval_time: 8m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 7}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 7}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 7}

  - name: a page resolves as soon as the fault is mended, and a later outage does not revive it
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x12
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x12
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x12
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x6 stale
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x6 stale
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x6 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x4 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x4 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1x4 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1000x4 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1x4 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000x4 stale
    promql_expr_test:
      # From 2m to 4m.
      - eval_time: 12m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 3}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 3}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 3}

  - name: a fault that was mended during an outage resolves as the outage ends
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x4 stale _x2 1x7
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x4 stale _x2 0x7
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4 stale _x2 20x7
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x4 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x4 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1x4 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="nodes_not_ready", fault="platform"}
        values: 1000x4 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1x4 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000x4 stale
    promql_expr_test:
      # From 2m to 7m.
      - eval_time: 15m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 6}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 6}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 6}

  - name: a restart that resets the clock of a deleted node resolves no page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x4 stale 1x14
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x4 stale 0x14
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4 stale 20x14
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 1x4 stale 1x9 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 1000x4 stale 0+60x9 stale
    promql_expr_test:
      # From 2m until the instance is gone, after 15m.
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 14}
