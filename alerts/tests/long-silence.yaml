# A day of rules. It is evaluated every 4m, just within the query lookback, to be quick.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 4m
tests:
  - name: a silent cluster is not forgotten after a day, and nor are its pages
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x1460
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x1460
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x1460
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x4 stale
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x4 stale
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4 stale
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
      - eval_time: 24h20m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 1}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 1}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 1}
          - {labels: '{alertname="KraftletClusterSilent"}', value: 1}
