# What owners are told, and when their faults may be the platform's after all.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: an owner gets one notice per workload, cause and fault, in their own words
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x17
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x17
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x17
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="a", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", cause="runtime_missing", fault="platform"}
        values: 0+60x17
      - series: kraftlet_stuck_instance_info{cluster="a", instance="a", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", location="dfw", workload="shop"}
        values: 1x17
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="a", instance="b", runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", cause="runtime_missing", fault="platform"}
        values: 0+60x17
      - series: kraftlet_stuck_instance_info{cluster="a", instance="b", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", location="dfw", workload="shop"}
        values: 1x17
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="a", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="web-1", cause="runtime_missing", fault="platform"}
        values: 0+60x17
      - series: kraftlet_stuck_instance_info{cluster="a", instance="a", project="orchard", instance_namespace="ns-orchard", instance_name="web-1", location="dfw", workload="shop"}
        values: 1x17
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="a", instance="a", runtime="unikraft", project="harbor", instance_namespace="ns-harbor", instance_name="web-0", cause="exceeds_node_size", fault="tenant"}
        values: 0+60x17
    alert_rule_test:
      - {eval_time: 15m, alertname: KraftletOwnerNotice, exp_alerts: []}
      - eval_time: 16m
        alertname: KraftletOwnerNotice
        exp_alerts:
          - exp_labels: {severity: info, project: orchard, location: dfw, workload: shop, cause: runtime_missing, fault: platform}
            exp_annotations:
              summary: An instance has been stuck for long enough that its owner should be told.
              description: >-
                Project orchard has an instance stuck on runtime_missing. Send its owner the consumer_message.
              consumer_message: >-
                Project orchard, workload shop, location dfw: Your instance was placed in a location that cannot run
                its runtime, which is the platform's fault and not yours.
              runbook_url: http://localhost:8080/runbooks/KraftletOwnerNotice.md
              dashboard_url: /d/kraftlet-fleet?var-project=orchard
          - exp_labels: {severity: info, project: harbor, cause: exceeds_node_size, fault: tenant}
            exp_annotations:
              summary: An instance has been stuck for long enough that its owner should be told.
              description: >-
                Project harbor has an instance stuck on exceeds_node_size. Send its owner the consumer_message.
              consumer_message: >-
                Project harbor: Your instance asks for more resources than any machine in this location has; ask for
                less.
              runbook_url: http://localhost:8080/runbooks/KraftletOwnerNotice.md
              dashboard_url: /d/kraftlet-fleet?var-project=harbor

  - name: crash loops that began hours apart raise no warning
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="a", instance_namespace="ns-a", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 1000+60x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="b", instance_namespace="ns-b", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 9000+60x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="c", instance_namespace="ns-c", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 9100+60x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="d", instance_namespace="ns-d", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 90000+60x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="c", instance_namespace="ns-c", instance_name="web-1", cause="crash_looping", fault="tenant"}
        values: 9200+60x20
    alert_rule_test:
      - {eval_time: 20m, alertname: KraftletTenantFaultsWidespread, exp_alerts: []}

  - name: crash loops that began within 15m of each other warn, among older ones
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="a", instance_namespace="ns-a", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 1400+60x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="b", instance_namespace="ns-b", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 1900+60x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="c", instance_namespace="ns-c", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 2290+60x20
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="d", instance_namespace="ns-d", instance_name="web-0", cause="crash_looping", fault="tenant"}
        values: 90000+60x20
    promql_expr_test:
      - eval_time: 20m
        expr: sum(count_over_time(ALERTS{alertname="KraftletTenantFaultsWidespread", cause="crash_looping"}[2d]))
        exp_samples:
          - {labels: '{}', value: 21}

  - name: a start that follows the owner's fix goes by the new fault's clock
    interval: 1m
    input_series:
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="web-1", cause="not_starting", fault="platform"}
        values: 7200+60x20
      - series: kraftlet_instance_fault_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="web-1", cause="not_starting", fault="platform"}
        values: 60+60x20
    promql_expr_test:
      # From 15m on.
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", alertname="KraftletOwnerNotice"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletOwnerNotice"}', value: 6}

  - name: a start that follows the platform's fix is told only if it takes 10m
    interval: 1m
    input_series:
      - series: kraftlet_instance_unschedulable_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="web-0", cause="runtime_missing", fault="platform"}
        values: 7200+60x2 stale
      - series: kraftlet_instance_stranded_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-91o", instance_name="web-0", cause="not_starting", fault="platform"}
        values: _x3 7380+60x17
    promql_expr_test:
      # From 13m on.
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", alertname="KraftletOwnerNotice", cause="not_starting"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletOwnerNotice"}', value: 8}
