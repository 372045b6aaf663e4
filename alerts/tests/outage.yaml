# Many instances that were running are down.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: an outage pages after 3m, and names the projects, their workloads and what changed
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x10
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x10
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: _ 60+60x6 stale
      - series: kraftlet_outage_duration_seconds{runtime="unikraft", state="stranded", cause="node_lost"}
        values: _ 60+60x6 stale
      - series: kraftlet_stuck_instances{runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: _ 4x6 stale
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="x-0", cause="node_lost", fault="platform"}
        values: _ 60+60x6 stale
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="harbor", instance_namespace="ns-91h", instance_name="web-0", cause="node_lost", fault="platform"}
        values: _ 59+60x6 stale
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="mill", instance_namespace="ns-91m", instance_name="x-0", cause="node_lost", fault="platform"}
        values: _ 58+60x6 stale
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="quarry", instance_namespace="ns-91q", instance_name="x-0", cause="node_lost", fault="platform"}
        values: _ 57+60x6 stale
      - series: kraftlet_stuck_instance_info{project="orchard", instance_namespace="ns-91o", instance_name="x-0", workload="shop"}
        values: 1x10
      - series: kraftlet_stuck_instances_change_timestamp_seconds{runtime="unikraft", cause="node_lost", change="the agent went from image kraftlet:0.6.0 to kraftlet:0.6.1"}
        values: -60x10
    alert_rule_test:
      - {eval_time: 3m, alertname: KraftletOutage, exp_alerts: []}
      - eval_time: 4m
        alertname: KraftletOutage
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft}
            exp_annotations:
              summary: Many instances that were running are down, through one fault of the platform.
              description: >-
                Instances that were running are down: This cluster has stranded unikraft instances: node_lost; 4
                instances in 4 projects are stuck, the oldest for 4m. Affected: project harbor; project mill; project
                orchard, workload shop; and others. Check this first, though it may be a coincidence: 5m ago, the
                agent went from image kraftlet:0.6.0 to kraftlet:0.6.1. Next, in that cluster: kraftlet-exporter
                explain ns-91h/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletOutage.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      # From 4m until the fix.
      - eval_time: 10m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletOutage"}', value: 4}

  - name: instances that move to another node in 2m are no outage, however often
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x12
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x12
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x12
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="platform"}
        values: 110x12
      - series: kraftlet_outage_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting"}
        values: 110x12
    promql_expr_test:
      - eval_time: 12m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples: []

  - name: an outage is one page through a change of cause, and through a restart that forgets what was running
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x8 stale 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x8 stale 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x8 stale 1x20
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 60+60x5 stale
      - series: kraftlet_outage_duration_seconds{runtime="unikraft", state="stranded", cause="node_lost"}
        values: 60+60x5 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="insufficient_capacity", fault="platform"}
        values: _x6 420+60x2 stale 660+60x9 stale
      - series: kraftlet_outage_duration_seconds{runtime="unikraft", state="unschedulable", cause="insufficient_capacity"}
        values: _x6 420+60x2 stale
    promql_expr_test:
      # From 3m until the fix at 20m.
      - eval_time: 30m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletOutage"}', value: 17}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 3}

  - name: a hub pages for an exporter of 0.2.0 by its one clock, and for a newer one by the fault's
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="old"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="old", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="old", resource="pods"}
        values: 20x20
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="old", runtime="unikraft", cause="node_lost", fault="platform", state="stranded"}
        values: 0+60x20
      - series: kraftlet_instance_stranded_duration_seconds{cluster="old", runtime="unikraft", cause="node_lost", fault="platform", project="orchard", instance_namespace="ns-a1", instance_name="web-0"}
        values: 0+60x20
      - series: kraftlet_exporter_build_info{cluster="new"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="new", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="new", resource="pods"}
        values: 20x20
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="new", runtime="unikraft", cause="node_lost", fault="platform", state="stranded"}
        values: 0+60x20
      - series: kraftlet_instance_stranded_duration_seconds{cluster="new", runtime="unikraft", cause="node_lost", fault="platform", project="orchard", instance_namespace="ns-a1", instance_name="web-0"}
        values: 7200+60x20
      - series: kraftlet_instance_fault_duration_seconds{cluster="new", runtime="unikraft", cause="node_lost", fault="platform", project="orchard", instance_namespace="ns-a1", instance_name="web-0"}
        values: 0+60x20
    promql_expr_test:
      # Each from 18m on.
      - eval_time: 20m
        expr: sum by (cluster) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{cluster="old"}', value: 3}
          - {labels: '{cluster="new"}', value: 3}
