# When the three instance pages start, and what they say.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: the incident is one page that carries the diagnosis
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x5
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x5
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x5
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 3x5
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 345480+60x5
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x5
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-1", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x5
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-2", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x5
    alert_rule_test:
      - {eval_time: 1m, alertname: KraftletRuntimeMissing, exp_alerts: []}
      - eval_time: 2m
        alertname: KraftletRuntimeMissing
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft}
            exp_annotations:
              summary: Instances are waiting in a cluster that has no node of their runtime.
              description: >-
                us-west-1-alice has no kraftlet node (unikraft.com/virtual-kubelet=true); 3 instances in 1 project are
                waiting, the oldest for 4d. Affected: project orchard. Next, in that cluster: kraftlet-exporter
                explain ns-a1/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeMissing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
    promql_expr_test:
      - eval_time: 5m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 4}

  - name: a missing runtime pages once the wait has been over 5m for 2m, with no cluster label too
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x10
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 0x10
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x10
      - series: kraftlet_stuck_instances{runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x10
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 0+60x10
      - series: kraftlet_instance_unschedulable_duration_seconds{runtime="unikraft", project="harbor", instance_namespace="ns-b2", instance_name="api-0", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 0+60x10
    alert_rule_test:
      - {eval_time: 7m, alertname: KraftletRuntimeMissing, exp_alerts: []}
      - eval_time: 8m
        alertname: KraftletRuntimeMissing
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft}
            exp_annotations:
              summary: Instances are waiting in a cluster that has no node of their runtime.
              description: >-
                This cluster has no kraftlet node (unikraft.com/virtual-kubelet=true); 1 instance in 1 project is
                waiting, the oldest for 8m. Affected: project harbor. Next, in that cluster: kraftlet-exporter explain
                ns-b2/api-0
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeMissing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=

  - name: another runtime goes by its own name
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="kata"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="kata", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="kata", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 338400x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="kata", project="harbor", instance_namespace="ns-b2", instance_name="vm-0", cause="runtime_missing", fault="platform", detail="katacontainers.io/kata-runtime=true"}
        values: 338400x3
    alert_rule_test:
      - eval_time: 2m
        alertname: KraftletRuntimeMissing
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1, runtime: kata}
            exp_annotations:
              summary: Instances are waiting in a cluster that has no node of their runtime.
              description: >-
                us-west-1-alice has no kata node (katacontainers.io/kata-runtime=true); 1 instance in 1 project is
                waiting, the oldest for 3d 22h. Affected: project harbor. Next, in that cluster: kraftlet-exporter
                explain ns-b2/vm-0
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeMissing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: another platform cause pages once the wait has been over 15m for 2m
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x20
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="insufficient_capacity", fault="platform"}
        values: 2x20
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="insufficient_capacity", fault="platform"}
        values: 0+60x20
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-1", cause="insufficient_capacity", fault="platform", detail="memory"}
        values: 0+60x20
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="harbor", instance_namespace="ns-b2", instance_name="api-0", cause="insufficient_capacity", fault="platform", detail="cpu"}
        values: 0+30x20
    alert_rule_test:
      - {eval_time: 17m, alertname: KraftletInstancesUnschedulable, exp_alerts: []}
      - eval_time: 18m
        alertname: KraftletInstancesUnschedulable
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, cause: insufficient_capacity}
            exp_annotations:
              summary: Instances cannot be placed on any node, through a fault of the platform.
              description: >-
                us-west-1-alice cannot place unikraft instances: insufficient_capacity (memory and others); 2
                instances in 2 projects are waiting, the oldest for 18m. Affected: project harbor; project orchard.
                Next, in that cluster: kraftlet-exporter explain ns-b2/api-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesUnschedulable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", alertname!="KraftletOwnerNotice"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 3}

  - name: a stranded instance pages once it has been stuck over 15m for 2m
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x20
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x20
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 1x20
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 0+60x20
      - series: kraftlet_instance_stranded_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="node_lost", fault="platform", detail="kraftlet-host-1"}
        values: 0+60x20
    alert_rule_test:
      - {eval_time: 17m, alertname: KraftletInstancesStranded, exp_alerts: []}
      - eval_time: 18m
        alertname: KraftletInstancesStranded
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, cause: node_lost}
            exp_annotations:
              summary: Instances have a node and are not running or not leaving, through a fault of the platform.
              description: >-
                us-west-1-alice has stranded unikraft instances: node_lost (kraftlet-host-1); 1 instance in 1 project
                is stuck, the oldest for 18m. Affected: project orchard. Next, in that cluster: kraftlet-exporter
                explain ns-a1/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesStranded.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
    promql_expr_test:
      - eval_time: 20m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", alertname!="KraftletOwnerNotice"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 3}

  - name: 200 stuck instances are one page, with an exact count though --max-series lists only four
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 200x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1200x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 1200x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="harbor", instance_namespace="ns-b2", instance_name="web-1", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 1100x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-2", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 1000x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="harbor", instance_namespace="ns-b2", instance_name="web-3", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 900x3
    alert_rule_test:
      - eval_time: 2m
        alertname: KraftletRuntimeMissing
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft}
            exp_annotations:
              summary: Instances are waiting in a cluster that has no node of their runtime.
              description: >-
                us-west-1-alice has no kraftlet node (unikraft.com/virtual-kubelet=true); 200 instances in at least 2
                projects are waiting, the oldest for 20m. Affected: project harbor; project orchard. Next, in that
                cluster: kraftlet-exporter explain ns-a1/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeMissing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
    promql_expr_test:
      - eval_time: 3m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", alertname!="KraftletOwnerNotice"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 2}

  - name: a page fires when --max-series lists none of its instances
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 7x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 4500x3
    alert_rule_test:
      - eval_time: 2m
        alertname: KraftletInstancesUnschedulable
        exp_alerts:
          - exp_labels: {severity: critical, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, cause: no_pod}
            exp_annotations:
              summary: Instances cannot be placed on any node, through a fault of the platform.
              description: >-
                us-west-1-alice cannot place unikraft instances: no_pod; 7 instances are waiting, the oldest for 1h
                15m. Next, in that cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesUnschedulable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: quotes, braces and line breaks in labels stay text
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="a\"} or up{%s&"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="a\"} or up{%s&", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="a\"} or up{%s&", resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances{cluster="a\"} or up{%s&", runtime="unikraft", state="stranded", cause="stuck_terminating", fault="platform"}
        values: 1x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="a\"} or up{%s&", runtime="unikraft", state="stranded", cause="stuck_terminating", fault="platform"}
        values: 1200x3
      - series: kraftlet_instance_stranded_duration_seconds{cluster="a\"} or up{%s&", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="stuck_terminating", fault="platform", detail="{{$value}}%d$1\nNext"}
        values: 1200x3
    alert_rule_test:
      - eval_time: 2m
        alertname: KraftletInstancesStranded
        exp_alerts:
          - exp_labels: {severity: critical, cluster: "a\"} or up{%s&", runtime: unikraft, cause: stuck_terminating}
            exp_annotations:
              summary: Instances have a node and are not running or not leaving, through a fault of the platform.
              description: >-
                a"} or up{%s& has stranded unikraft instances: stuck_terminating ({{$value}}%d$1 Next); 1 instance in
                1 project is stuck, the oldest for 20m. Affected: project orchard. Next, in that cluster:
                kraftlet-exporter explain ns-a1/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesStranded.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=a%22%7D+or+up%7B%25s%26
