# Without Instances, one that gets no pod goes unnoticed.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: Instances that are forbidden page after 15m, through a restart, until they are read
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x19 stale 1x14
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x19 stale 1x14
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x19 stale 1x14
      - series: kraftlet_exporter_source{resource="workloaddeployments", state="live"}
        values: 1x19 stale 1x14
      - series: kraftlet_exporter_source{resource="instances", state="forbidden"}
        values: 1x19 stale 1x9 stale
      - series: kraftlet_exporter_source{resource="instances", state="live"}
        values: _x31 1x4
    alert_rule_test:
      - {eval_time: 14m, alertname: KraftletExporterBlind, exp_alerts: []}
      - eval_time: 15m
        alertname: KraftletExporterBlind
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The exporter cannot see its cluster, so stuck instances there would go unnoticed.
              description: >-
                This cluster is only half watched: its exporter cannot read Instances (forbidden). One that gets no
                pod goes unnoticed, as when the provider is down. Next, in that cluster: kubectl get pods -A -l
                app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletExporterBlind.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      - eval_time: 35m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletExporterBlind"}', value: 16}

  - name: an exporter of 0.2.0 that is forbidden them pages where the runtime has nodes
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x20
      - series: kraftlet_exporter_source{resource="instances", state="forbidden"}
        values: 1x20
      - series: kraftlet_nodes{runtime="unikraft", state="usable"}
        values: 1x20
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletExporterBlind"}', value: 6}

  - name: it does not where nothing shows that the cluster has Instances
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 0x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x20
      - series: kraftlet_exporter_source{resource="instances", state="forbidden"}
        values: 1x20
      - series: kraftlet_nodes{runtime="unikraft", state="usable"}
        values: 0x20
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples: []

  - name: one replica that reads them is enough
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{instance="a"}
        values: 1x20
      - series: kraftlet_runtime_available{instance="a", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{instance="a", resource="pods"}
        values: 1x20
      - series: kraftlet_exporter_build_info{instance="b"}
        values: 1x20
      - series: kraftlet_runtime_available{instance="b", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{instance="b", resource="pods"}
        values: 1x20
      - series: kraftlet_exporter_source{instance="a", resource="instances", state="stale"}
        values: 1x20
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples: []

  - name: a page holds through the grace of Instances that have just come back
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x15
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x15
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x15
      - series: kraftlet_exporter_source{resource="instances", state="stale"}
        values: _x5 1x4 stale
      - series: kraftlet_instances{runtime="unikraft", state="starting"}
        values: 0x9 1 0x4
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 1000+60x4 stale _x4 _ 1660+60x4
    promql_expr_test:
      # From 2m on.
      - eval_time: 15m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 14}
