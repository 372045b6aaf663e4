# What must never page.
# count_over_time(ALERTS) counts the minutes that an alert fired, so it shows a gap or a blip at any time.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: a healthy fleet in which 16 clusters have no runtime is silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="ap-east-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="ap-east-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="ap-east-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="ap-east-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="ap-east-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="ap-east-1-bob", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="ap-south-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="ap-south-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="ap-south-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="ap-south-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="ap-south-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="ap-south-1-bob", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="eu-north-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="eu-north-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="eu-north-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="eu-north-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="eu-north-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="eu-north-1-bob", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="eu-south-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="eu-south-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="eu-south-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="eu-south-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="eu-south-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="eu-south-1-bob", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="eu-west-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="eu-west-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="eu-west-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="eu-west-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="eu-west-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="eu-west-1-bob", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="sa-east-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="sa-east-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="sa-east-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="sa-east-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="sa-east-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="sa-east-1-bob", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="us-east-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-east-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-east-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="us-east-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-east-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-east-1-bob", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="us-west-1-bob"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-west-1-bob", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-bob", resource="pods"}
        values: 20x40
    promql_expr_test:
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []
      - eval_time: 40m
        expr: cluster_runtime:kraftlet_runtime_available:max == 1
        exp_samples:
          - {labels: 'cluster_runtime:kraftlet_runtime_available:max{cluster="us-central-1-lab", runtime="unikraft"}', value: 1}
      - eval_time: 40m
        expr: count(cluster:kraftlet_exporter:fresh == 1)
        exp_samples:
          - {labels: '{}', value: 17}

  - name: a cluster without the Instance resource is silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_source{cluster="us-west-1-alice", region="us-west-1", resource="instances", state="absent"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="instances"}
        values: 0+60x40
    promql_expr_test:
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: one stray sample is silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x15
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x15
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x15
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x3 1 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x3 345600 stale
    promql_expr_test:
      - eval_time: 15m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: one stray sample is silent when it was pushed, and so has no staleness marker
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x15
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x15
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x15
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x3 1
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x3 345600
    promql_expr_test:
      - eval_time: 15m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: one stray sample just before an outage starts no instance page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x9
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x9
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x9
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x3 stale
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x3 stale
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x3 stale
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x3 1 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: _x3 345600 stale
    promql_expr_test:
      - eval_time: 9m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: tenant faults never page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x30
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x30
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x30
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="quota_exceeded", fault="tenant"}
        values: 9x30
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="quota_exceeded", fault="tenant"}
        values: 86400+60x30
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="missing_reference", fault="tenant"}
        values: 9x30
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="missing_reference", fault="tenant"}
        values: 86400+60x30
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="bad_image_or_config", fault="tenant"}
        values: 9x30
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="bad_image_or_config", fault="tenant"}
        values: 86400+60x30
    promql_expr_test:
      - eval_time: 30m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: a first start that takes four minutes to sync is silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: _x4 0x16
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 0+60x3 20x16
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: three short restarts in a row are silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x4 stale 1x3 stale 1x3 stale 1x20
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x4 stale 0x3 stale 0x3 stale 0x20
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4 stale 20x3 stale 20x3 stale 20x20
    promql_expr_test:
      - eval_time: 35m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []
