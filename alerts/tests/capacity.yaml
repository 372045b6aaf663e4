# Headroom, commitment, and nodes that come and go.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: a runtime with nodes and no room for any size warns after 15m
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x20
      - series: kraftlet_nodes{runtime="unikraft", state="usable"}
        values: 2x20
      - series: kraftlet_runtime_headroom_instances{runtime="unikraft", size="small"}
        values: 3 3 0x18
      - series: kraftlet_runtime_headroom_instances{runtime="unikraft", size="large"}
        values: 0x20
      - series: kraftlet_nodes{runtime="kata", state="usable"}
        values: 0x20
      - series: kraftlet_runtime_headroom_instances{runtime="kata", size="small"}
        values: 0x20
    alert_rule_test:
      - {eval_time: 16m, alertname: KraftletRuntimeFull, exp_alerts: []}
      - eval_time: 17m
        alertname: KraftletRuntimeFull
        exp_alerts:
          - exp_labels: {severity: warning, runtime: unikraft}
            exp_annotations:
              summary: A runtime has nodes, and no room for another instance of any size.
              description: >-
                This cluster has room for no more unikraft instances. Add a node, or place new instances elsewhere.
                To see which clusters have room: kraftlet-exporter fleet --all-contexts
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeFull.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      - eval_time: 1m
        expr: 1 * cluster_runtime_size:kraftlet_runtime_headroom_instances:room
        exp_samples:
          - {labels: '{runtime="unikraft", size="small"}', value: 3}
      - eval_time: 2m
        expr: cluster_runtime_size:kraftlet_runtime_headroom_instances:room
        exp_samples: []

  - name: a stale replica lists no room
    interval: 1m
    input_series:
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 300
      - series: kraftlet_runtime_headroom_instances{runtime="unikraft", size="small"}
        values: 3
    promql_expr_test:
      - eval_time: 0m
        expr: cluster_runtime_size:kraftlet_runtime_headroom_instances:room
        exp_samples: []

  - name: limits over 200% are noticed after 30m, and limits at 200% are not
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x30
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x30
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x30
      - series: kraftlet_runtime_committed_ratio{runtime="unikraft", resource="memory"}
        values: 2.5x30
      - series: kraftlet_runtime_committed_ratio{runtime="unikraft", resource="cpu"}
        values: 2x30
    alert_rule_test:
      - {eval_time: 29m, alertname: KraftletRuntimeOvercommitted, exp_alerts: []}
      - eval_time: 30m
        alertname: KraftletRuntimeOvercommitted
        exp_alerts:
          - exp_labels: {severity: info, runtime: unikraft, resource: memory}
            exp_annotations:
              summary: The limits of a runtime's pods far exceed what its nodes have.
              description: >-
                This cluster has promised 250% of the memory on its usable unikraft nodes. The scheduler does not
                count limits, and will go on placing instances there.
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeOvercommitted.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=

  - name: a flapping node warns without a gap, and one that rebooted once does not
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x45
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x45
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x45
      - series: kraftlet_node_info{runtime="unikraft", node_name="flapping", state="usable"}
        values: 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1x17
      - series: kraftlet_node_info{runtime="unikraft", node_name="flapping", state="not_ready"}
        values: _ _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _ 1 1 stale _
      - series: kraftlet_node_info{runtime="unikraft", node_name="rebooted", state="usable"}
        values: 1 stale _x7 1x36
      - series: kraftlet_node_info{runtime="unikraft", node_name="rebooted", state="not_ready"}
        values: _ 1x7 stale
    alert_rule_test:
      - eval_time: 16m
        alertname: KraftletNodeUnusable
        exp_alerts:
          - exp_labels: {severity: warning, runtime: unikraft, node_name: flapping}
            exp_annotations:
              summary: A runtime node cannot take instances.
              description: >-
                flapping in this cluster keeps going out of service and coming back (flapping). Next, in that
                cluster: kubectl describe node flapping
              runbook_url: http://localhost:8080/runbooks/KraftletNodeUnusable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
      - {eval_time: 37m, alertname: KraftletNodeUnusable, exp_alerts: []}
    promql_expr_test:
      - eval_time: 30m
        expr: sum by (node_name) (count_over_time(ALERTS{alertname="KraftletNodeUnusable", alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{node_name="flapping"}', value: 15}
