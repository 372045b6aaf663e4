# The start objective: each start is counted once, and late ones burn its budget.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: two replicas, a restart and a new pod count nothing twice
    interval: 1m
    input_series:
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="late"}
        values: 0 2 2 4 4 0 0 2 2 stale
      - series: kraftlet_instance_starts_total{instance="b", runtime="unikraft", result="late"}
        values: 0 0 2 4 4 4 4 6 6 6 7 stale
      - series: kraftlet_instance_starts_total{instance="c", runtime="unikraft", result="late"}
        values: _x10 0 0 3 3
    promql_expr_test:
      - eval_time: 14m
        expr: sum(sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[1d]))
        exp_samples:
          - {labels: '{}', value: 10}

  - name: a gap in the scrapes loses nothing
    interval: 1m
    input_series:
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="late"}
        values: 7 8 stale _ _ 11 11
    promql_expr_test:
      - eval_time: 6m
        expr: sum(sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[1d]))
        exp_samples:
          - {labels: '{}', value: 4}

  - name: the fifth late start warns, and the warning ends when starts are on time again
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x50
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x50
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x50
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="late"}
        values: 0x9 1 2 3 4 5x36
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="on_time"}
        values: 0+1x50
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="tenant"}
        values: 0+99x50
    alert_rule_test:
      - {eval_time: 13m, alertname: KraftletStartBudgetBurn, exp_alerts: []}
      - eval_time: 14m
        alertname: KraftletStartBudgetBurn
        exp_alerts:
          - exp_labels: {severity: warning, runtime: unikraft}
            exp_annotations:
              summary: Instances start late so often that the start objective's budget will run out.
              description: >-
                This cluster has had 5 late starts of unikraft instances in the last hours, and is using up the
                budget of its start objective too fast. Next, in that cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletStartBudgetBurn.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
      - {eval_time: 46m, alertname: KraftletStartBudgetBurn, exp_alerts: []}

  - name: late starts within the budget, and tenants' faults, burn nothing
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x40
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x40
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="late"}
        values: 0+1x40
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="on_time"}
        values: 0+99x40
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="tenant"}
        values: 0+50x40
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="cancelled"}
        values: 0+50x40
    promql_expr_test:
      - eval_time: 40m
        expr: count_over_time(ALERTS[1d])
        exp_samples: []

  - name: a sudden burn warns although the last 6h were good
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x130
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x130
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x130
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="late"}
        values: 0x120 5+5x9
      - series: kraftlet_instance_starts_total{instance="a", runtime="unikraft", result="on_time"}
        values: 0+200x50 10000x79
    alert_rule_test:
      - {eval_time: 120m, alertname: KraftletStartBudgetBurn, exp_alerts: []}
    promql_expr_test:
      - eval_time: 121m
        expr: count by (alertname) (ALERTS)
        exp_samples:
          - {labels: '{alertname="KraftletStartBudgetBurn"}', value: 1}

  - name: the histogram of two replicas gives one median
    interval: 1m
    input_series:
      - series: kraftlet_instance_start_duration_seconds_bucket{instance="a", runtime="unikraft", le="10"}
        values: 0+1x5
      - series: kraftlet_instance_start_duration_seconds_bucket{instance="a", runtime="unikraft", le="20"}
        values: 0+3x5
      - series: kraftlet_instance_start_duration_seconds_bucket{instance="a", runtime="unikraft", le="+Inf"}
        values: 0+4x5
      - series: kraftlet_instance_start_duration_seconds_bucket{instance="b", runtime="unikraft", le="10"}
        values: 0+1x5
      - series: kraftlet_instance_start_duration_seconds_bucket{instance="b", runtime="unikraft", le="20"}
        values: 0+3x5
      - series: kraftlet_instance_start_duration_seconds_bucket{instance="b", runtime="unikraft", le="+Inf"}
        values: 0+4x5
    promql_expr_test:
      - eval_time: 5m
        expr: histogram_quantile(0.5, sum by (le) (sum_over_time(cluster_runtime_le:kraftlet_instance_start_duration_seconds_bucket:increase1m[1d])))
        exp_samples:
          - {labels: '{}', value: 15}

  - name: time lost is counted once, from its first second, through two replicas and a restart
    interval: 1m
    input_series:
      - series: kraftlet_wanted_instance_seconds_total{instance="a", runtime="unikraft"}
        values: 0+600x10
      - series: kraftlet_stuck_instance_seconds_total{instance="a", runtime="unikraft", cause="no_pod", fault="platform"}
        values: _x3 60+60x7
      - series: kraftlet_wanted_instance_seconds_total{instance="b", runtime="unikraft"}
        values: 6000+600x5 600+600x4
      - series: kraftlet_stuck_instance_seconds_total{instance="b", runtime="unikraft", cause="no_pod", fault="platform"}
        values: _x3 60+60x2 60+60x4
    promql_expr_test:
      - eval_time: 10m
        expr: sum(sum_over_time(cluster_runtime_cause:kraftlet_stuck_instance_seconds:increase1m[1h]))
        exp_samples:
          - {labels: '{}', value: 480}
      - eval_time: 10m
        expr: sum(sum_over_time(cluster_runtime:kraftlet_wanted_instance_seconds:increase1m[1h]))
        exp_samples:
          - {labels: '{}', value: 6000}
