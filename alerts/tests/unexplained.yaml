# Findings whose fault is unknown, and classes that no runtime claims.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: one project with an unknown fault is a warning
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x25
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x25
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="unknown", fault="unknown"}
        values: 0+60x25
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="web-0", cause="unknown", fault="unknown"}
        values: 0+60x25
    alert_rule_test:
      - {eval_time: 17m, alertname: KraftletInstancesUnexplained, exp_alerts: []}
      - eval_time: 18m
        alertname: KraftletInstancesUnexplained
        exp_alerts:
          - exp_labels: {severity: warning, runtime: unikraft, cause: unknown}
            exp_annotations:
              summary: Instances are stuck, and nothing shows whether the platform or their owner must act.
              description: >-
                Nothing shows whose fault this is: This cluster has stranded unikraft instances: unknown; 1 instance
                in 1 project is stuck, the oldest for 18m. Affected: project orchard. Next, in that cluster:
                kraftlet-exporter explain ns-91o/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesUnexplained.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      - eval_time: 25m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnexplained"}', value: 8}

  - name: three projects that share it page instead
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x25
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x25
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="unknown", fault="unknown"}
        values: 0+60x22 stale
      - series: kraftlet_shared_unexplained_duration_seconds{runtime="unikraft", state="stranded", cause="unknown"}
        values: 0+60x22 stale
    alert_rule_test:
      - eval_time: 16m
        alertname: KraftletInstancesStuck
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft}
            exp_annotations:
              summary: Instances are stuck, not by their owners' fault as far as is known, and no page for one cause covers them.
              description: >-
                Several projects share a problem, and nothing shows whose fault it is: This cluster has stranded
                unikraft instances: unknown; 1 instance is stuck, the oldest for 16m. Next, in that cluster:
                kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      # From 16m until the fix.
      - eval_time: 25m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesStuck"}', value: 7}

  - name: one old finding, among others that pass, pages nobody
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x25
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x25
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="unknown", fault="unknown"}
        values: 9000+60x25
      - series: kraftlet_shared_unexplained_duration_seconds{runtime="unikraft", state="stranded", cause="unknown"}
        values: 90x25
    promql_expr_test:
      - eval_time: 25m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnexplained"}', value: 24}

  - name: faults that are unknown for one scrape after a restart raise nothing
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x10
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x10
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="unknown", fault="unknown"}
        values: _x5 9000 stale
      - series: kraftlet_shared_unexplained_duration_seconds{runtime="unikraft", state="stranded", cause="unknown"}
        values: _x5 9000 stale
    promql_expr_test:
      - eval_time: 10m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples: []

  - name: a page holds for a while when a restart has lost the evidence for its fault
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x5 stale 1x33
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x5 stale 1x33
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x5 stale 1x33
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 1000+60x5 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="unknown"}
        values: _x7 1420+60x33
    promql_expr_test:
      # The page from 2m to 27m, and the warning from 9m on.
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 26}
          - {labels: '{alertname="KraftletInstancesUnexplained"}', value: 32}

  - name: a class that no runtime claims pages, and holds through a restart
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x5 stale 1x13
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x5 stale 1x13
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x5 stale 1x13
      - series: kraftlet_wanted_instance_seconds_total{runtime="general-purpose"}
        values: 9000+60x5 stale 0+60x13
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="general-purpose", state="unschedulable", cause="no_pod", fault="platform"}
        values: 1000+60x5 stale _ 60+60x9 stale
    promql_expr_test:
      # From 2m until the fix at 18m.
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 16}
