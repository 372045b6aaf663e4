# Not knowing pages, once.
# count_over_time(ALERTS) counts the minutes that an alert fired, so it shows a gap or a blip at any time.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: an exporter that may not list pods pages after 5m
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x20
      - series: kraftlet_exporter_source{cluster="us-west-1-alice", region="us-west-1", resource="pods", state="forbidden"}
        values: 1x20
      - series: kraftlet_exporter_source{cluster="us-west-1-alice", region="us-west-1", resource="nodes", state="live"}
        values: 1x20
    alert_rule_test:
      - {eval_time: 4m, alertname: KraftletExporterBlind, exp_alerts: []}
      - eval_time: 5m
        alertname: KraftletExporterBlind
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1}
            exp_annotations:
              summary: The exporter cannot see its cluster, so stuck instances there would go unnoticed.
              description: >-
                us-west-1-alice is not being watched: its exporter has no fresh data (pods forbidden). No instance
                page can start there. Next, in that cluster: kubectl get pods -A -l
                app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletExporterBlind.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletExporterBlind"}', value: 16}

  - name: an outage of the API server is one page, 5m after the data turned stale, and starts no instance page
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x30
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x30
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 0+60x24 20x5
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="insufficient_capacity", fault="platform"}
        values: 1x24 stale
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="insufficient_capacity", fault="platform"}
        values: 0+60x24 stale
    alert_rule_test:
      - {eval_time: 9m, alertname: KraftletExporterBlind, exp_alerts: []}
    promql_expr_test:
      # From 10m to 24m.
      - eval_time: 30m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletExporterBlind"}', value: 15}

  - name: a crash loop is one page that never lets up
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x60
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x60
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x60
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x4 stale _x2 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x4 stale
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4 stale
    alert_rule_test:
      - {eval_time: 9m, alertname: KraftletExporterBlind, exp_alerts: []}
      - eval_time: 10m
        alertname: KraftletExporterBlind
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1}
            exp_annotations:
              summary: The exporter cannot see its cluster, so stuck instances there would go unnoticed.
              description: >-
                us-west-1-alice is not being watched: its exporter is not staying up with fresh data. No instance
                page can start there. Next, in that cluster: kubectl get pods -A -l
                app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletExporterBlind.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
    promql_expr_test:
      - eval_time: 60m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletExporterBlind"}', value: 51}

  - name: a crash loop that syncs just before each crash is one page too
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x60
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x60
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x60
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x9 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4 1 stale _x4
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x9 stale _x4 0 stale _x4 0 stale _x4 0 stale _x4 0 stale _x4 0 stale _x4 0 stale _x4 0 stale _x4 0 stale _x4
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x9 stale _x4 20 stale _x4 20 stale _x4 20 stale _x4 20 stale _x4 20 stale _x4 20 stale _x4 20 stale _x4 20 stale _x4
    promql_expr_test:
      # From 5m after the third crash, at 22m.
      - eval_time: 60m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletExporterBlind"}', value: 34}

  - name: a cluster whose exporter is gone pages after 10m, and only as silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x5 stale _x23 1x10
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x5 stale _x23 0x10
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x5 stale _x23 20x10
    alert_rule_test:
      - {eval_time: 15m, alertname: KraftletClusterSilent, exp_alerts: []}
      - eval_time: 16m
        alertname: KraftletClusterSilent
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1}
            exp_annotations:
              summary: No exporter is reporting, so stuck instances would go unnoticed.
              description: >-
                us-west-1-alice is not being watched: no exporter reports from it. No instance page can start there.
                Next, in that cluster: kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletClusterSilent.md
              dashboard_url: /d/kraftlet-fleet
    promql_expr_test:
      # From 16m to 29m.
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletClusterSilent"}', value: 14}

  - name: a cluster that stops pushing, with no staleness marker, pages as soon
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x30
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x30
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x30
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x5
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x5
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x5
    alert_rule_test:
      - {eval_time: 15m, alertname: KraftletClusterSilent, exp_alerts: []}
    promql_expr_test:
      - eval_time: 30m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletClusterSilent"}', value: 15}

  - name: when every exporter is gone there is one page, with no cluster
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x5
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x5
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x5
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x6
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x6
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x6
    alert_rule_test:
      - {eval_time: 16m, alertname: KraftletClusterSilent, exp_alerts: []}
      - eval_time: 17m
        alertname: KraftletClusterSilent
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No exporter is reporting, so stuck instances would go unnoticed.
              description: >-
                No cluster is being watched: no exporter reports from anywhere. No instance page can start. Check
                that metrics still arrive. Next, in any cluster: kubectl get pods -A -l
                app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletClusterSilent.md
              dashboard_url: /d/kraftlet-fleet
    promql_expr_test:
      - eval_time: 30m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletClusterSilent"}', value: 14}

  - name: a silent cluster's page holds until the fleet's page replaces it
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x20
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x2
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x2
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x2
    alert_rule_test:
      - eval_time: 30m
        alertname: KraftletClusterSilent
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1}
            exp_annotations:
              summary: No exporter is reporting, so stuck instances would go unnoticed.
              description: >-
                us-west-1-alice is not being watched: no exporter reports from it. No instance page can start there.
                Next, in that cluster: kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletClusterSilent.md
              dashboard_url: /d/kraftlet-fleet
      - eval_time: 31m
        alertname: KraftletClusterSilent
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No exporter is reporting, so stuck instances would go unnoticed.
              description: >-
                No cluster is being watched: no exporter reports from anywhere. No instance page can start. Check
                that metrics still arrive. Next, in any cluster: kubectl get pods -A -l
                app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletClusterSilent.md
              dashboard_url: /d/kraftlet-fleet
    promql_expr_test:
      # From 13m to 40m.
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletClusterSilent"}', value: 28}

  - name: rules that have never had an exporter page
    interval: 1m
    input_series:
      - series: up{job="other"}
        values: 1x10
    alert_rule_test:
      - {eval_time: 7m, alertname: KraftletClusterSilent, exp_alerts: []}
      - eval_time: 8m
        alertname: KraftletClusterSilent
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No exporter is reporting, so stuck instances would go unnoticed.
              description: >-
                No cluster is being watched: no exporter reports from anywhere. No instance page can start. Check
                that metrics still arrive. Next, in any cluster: kubectl get pods -A -l
                app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletClusterSilent.md
              dashboard_url: /d/kraftlet-fleet

  - name: an exporter with no cluster label among labelled ones is not taken for the fleet
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-central-1-lab"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="us-central-1-lab", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="us-central-1-lab", resource="pods"}
        values: 20x20
      - series: kraftlet_exporter_build_info
        values: 1x5
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 0x5
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x5
    alert_rule_test:
      - eval_time: 16m
        alertname: KraftletClusterSilent
        exp_alerts:
          - exp_labels: {severity: critical, cluster: unlabelled}
            exp_annotations:
              summary: No exporter is reporting, so stuck instances would go unnoticed.
              description: >-
                The exporter whose series have no cluster label has stopped reporting. No instance page can start in
                its cluster. Next, in that cluster: kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
              runbook_url: http://localhost:8080/runbooks/KraftletClusterSilent.md
              dashboard_url: /d/kraftlet-fleet

  - name: a cluster that only the inventory knows pages, and one that it lists with no region does not
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x9
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x9
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x9
      - series: cluster:kraftlet_exporter:expected{cluster="us-west-1-alice"}
        values: 1x9
      - series: cluster:kraftlet_exporter:expected{cluster="us-west-1-bob"}
        values: 1x9
    promql_expr_test:
      - eval_time: 8m
        expr: group by (alertname, cluster) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="KraftletClusterSilent", cluster="us-west-1-bob"}', value: 1}

  - name: a cluster whose region label changes is not silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice"}
        values: 1x5 stale
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", runtime="unikraft"}
        values: 0x5 stale
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", resource="pods"}
        values: 20x5 stale
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: _x6 1x24
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: _x6 0x24
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: _x6 20x24
    promql_expr_test:
      - eval_time: 30m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: an exporter that gains the cluster label is not missed
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="other"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="other", runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{cluster="other", resource="pods"}
        values: 1x40
      - series: kraftlet_exporter_build_info
        values: 1x9 stale
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x9 stale
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x9 stale
      - series: kraftlet_exporter_build_info{cluster="a"}
        values: _x10 1x30
      - series: kraftlet_runtime_available{cluster="a", runtime="unikraft"}
        values: _x10 1x30
      - series: kraftlet_exporter_data_age_seconds{cluster="a", resource="pods"}
        values: _x10 1x30
    promql_expr_test:
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples: []

  - name: nor is one that pushes, and leaves no staleness marker
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x9
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x9
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 1x9
      - series: kraftlet_exporter_build_info{cluster="a"}
        values: _x10 1x30
      - series: kraftlet_runtime_available{cluster="a", runtime="unikraft"}
        values: _x10 1x30
      - series: kraftlet_exporter_data_age_seconds{cluster="a", resource="pods"}
        values: _x10 1x30
    promql_expr_test:
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity=~"critical|warning"}[2d]))
        exp_samples: []
