# A runtime that is offered and cannot start, before anyone is stuck.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: the member that is offered and does not serve warns after 15m, and no other
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="hub"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="hub", runtime="unikraft"}
        values: 0x20
      - series: kraftlet_exporter_data_age_seconds{cluster="hub", resource="pods"}
        values: 1x20
      - series: kraftlet_runtime_serving{cluster="hub", runtime="unikraft"}
        values: 0x20
      - series: kraftlet_runtime_advertised{cluster="hub", member="a", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_runtime_advertised{cluster="hub", member="serves", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_runtime_advertised{cluster="hub", member="unknown", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_runtime_advertised{cluster="hub", member="unwatched", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_build_info{cluster="a", region="west"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="a", region="west", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="a", region="west", resource="pods"}
        values: 1x20
      - series: kraftlet_runtime_serving{cluster="a", region="west", runtime="unikraft"}
        values: 0x20
      - series: kraftlet_exporter_build_info{cluster="serves"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="serves", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="serves", resource="pods"}
        values: 1x20
      - series: kraftlet_runtime_serving{cluster="serves", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_build_info{cluster="unknown"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="unknown", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="unknown", resource="pods"}
        values: 1x20
    alert_rule_test:
      - {eval_time: 14m, alertname: KraftletAdvertisedNotServing, exp_alerts: []}
      - eval_time: 15m
        alertname: KraftletAdvertisedNotServing
        exp_alerts:
          - exp_labels: {severity: warning, cluster: a, region: west, runtime: unikraft}
            exp_annotations:
              summary: A cluster is offered to consumers for a runtime that cannot start there.
              description: >-
                The hub advertises unikraft in a, where no such instance could start. Mend the runtime, or stop
                advertising it. Next, in that cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletAdvertisedNotServing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=a

  - name: an exporter of 0.2.0 with no usable node says as much
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="hub"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="hub", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="hub", resource="pods"}
        values: 1x20
      - series: kraftlet_runtime_advertised{cluster="hub", member="a", runtime="unikraft"}
        values: 1x17 stale
      - series: kraftlet_exporter_build_info{cluster="a", region="west"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="a", region="west", runtime="unikraft"}
        values: 0x20
      - series: kraftlet_exporter_data_age_seconds{cluster="a", region="west", resource="pods"}
        values: 1x20
    promql_expr_test:
      # From 15m until the offer is withdrawn.
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletAdvertisedNotServing"}', value: 3}
