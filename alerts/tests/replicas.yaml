# Two replicas count once, and a stale one not at all.
# count_over_time(ALERTS) counts the minutes that an alert fired, so it shows a gap or a blip at any time.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: two replicas give one page and double nothing
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="a"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 3x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-1", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-2", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="b"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 3x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-1", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-2", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
    alert_rule_test:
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

  - name: a page's text leaves out what a stale replica says
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="a"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 3x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-1", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-2", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 345480+60x3
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="b"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="pods"}
        values: 9000x3
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 9x3
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 900000x3
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="harbor", instance_namespace="ns-b2", instance_name="api-0", cause="runtime_missing", fault="platform", detail="unikraft.com/virtual-kubelet=true"}
        values: 900000x3
    alert_rule_test:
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

  - name: a stale replica that still reports pods long since bound, and every other finding, is silent
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="a"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="b"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="pods"}
        values: 300+60x40
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x40
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 4000+60x40
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="nodes_cordoned", fault="platform"}
        values: 1x40
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="nodes_cordoned", fault="platform"}
        values: 4000+60x40
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 1x40
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 4000+60x40
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="a", instance_namespace="ns-a", instance_name="web-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 4000+60x40
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="b", instance_namespace="ns-b", instance_name="web-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 4000+60x40
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="c", instance_namespace="ns-c", instance_name="web-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 4000+60x40
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", node_name="kraftlet-host-1", state="not_ready"}
        values: 1x40
      - series: kraftlet_runtime_requested_ratio{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", resource="cpu"}
        values: 1x40
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", workload_namespace="apps", workload_kind="Pod", workload_name="web", state="unschedulable", cause="volume", detail="data"}
        values: 4000+60x40
      - series: kraftlet_cluster_cpu_cores{cluster="us-west-1-alice", region="us-west-1", instance="b", node_type="virtual"}
        values: 1000x40
      - series: kraftlet_cluster_cpu_cores{cluster="us-west-1-alice", region="us-west-1", instance="b", node_type="physical"}
        values: 8x40
      - series: kraftlet_exporter_source{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="instances", state="stale"}
        values: 1x40
    promql_expr_test:
      - eval_time: 40m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples: []

  - name: the same findings from a fresh replica raise each alert, once
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="a"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft"}
        values: 1x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", resource="pods"}
        values: 20x40
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="b"}
        values: 1x40
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft"}
        values: 0x40
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="pods"}
        values: 20x40
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x40
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 4000+60x40
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="nodes_cordoned", fault="platform"}
        values: 1x40
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="unschedulable", cause="nodes_cordoned", fault="platform"}
        values: 4000+60x40
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 1x40
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="stranded", cause="node_lost", fault="platform"}
        values: 4000+60x40
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="a", instance_namespace="ns-a", instance_name="web-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 4000+60x40
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="b", instance_namespace="ns-b", instance_name="web-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 4000+60x40
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="c", instance_namespace="ns-c", instance_name="web-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 4000+60x40
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", node_name="kraftlet-host-1", state="not_ready"}
        values: 1x40
      - series: kraftlet_runtime_requested_ratio{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", resource="cpu"}
        values: 1x40
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", workload_namespace="apps", workload_kind="Pod", workload_name="web", state="unschedulable", cause="volume", detail="data"}
        values: 4000+60x40
      - series: kraftlet_cluster_cpu_cores{cluster="us-west-1-alice", region="us-west-1", instance="b", node_type="virtual"}
        values: 1000x40
      - series: kraftlet_cluster_cpu_cores{cluster="us-west-1-alice", region="us-west-1", instance="b", node_type="physical"}
        values: 8x40
      - series: kraftlet_exporter_source{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="instances", state="stale"}
        values: 1x40
    promql_expr_test:
      # KraftletInstanceStuck is one for each instance.
      - eval_time: 40m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeMissing"}', value: 1}
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 1}
          - {labels: '{alertname="KraftletInstancesStranded"}', value: 1}
          - {labels: '{alertname="KraftletNodeUnusable"}', value: 1}
          - {labels: '{alertname="KraftletRuntimeNearlyFull"}', value: 1}
          - {labels: '{alertname="KraftletWorkloadStuck"}', value: 1}
          - {labels: '{alertname="KraftletSourceUnreadable"}', value: 1}
          - {labels: '{alertname="KraftletTenantFaultsWidespread"}', value: 1}
          - {labels: '{alertname="KraftletVirtualCapacityInflated"}', value: 1}
          - {labels: '{alertname="KraftletInstanceStuck"}', value: 3}
          - {labels: '{alertname="KraftletOwnerNotice"}', value: 3}

  - name: replicas are told apart without an instance label
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", service_instance_id="a"}
        values: 1x5
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", service_instance_id="a", runtime="unikraft"}
        values: 0x5
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", service_instance_id="a", resource="pods"}
        values: 20x5
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", service_instance_id="a", runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 1x5
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", service_instance_id="a", runtime="unikraft", state="unschedulable", cause="no_pod", fault="platform"}
        values: 1000x5
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", service_instance_id="b"}
        values: 1x5
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", service_instance_id="b", runtime="unikraft"}
        values: 0x5
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", service_instance_id="b", resource="pods"}
        values: 900x5
      - series: kraftlet_stuck_instances{cluster="us-west-1-alice", region="us-west-1", service_instance_id="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x5
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="us-west-1-alice", region="us-west-1", service_instance_id="b", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x5
    promql_expr_test:
      - eval_time: 5m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletInstancesUnschedulable"}', value: 4}

  - name: a stale replica hides no warning and changes no text
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="a"}
        values: 1x10
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft"}
        values: 1 0x9
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", resource="pods"}
        values: 20x10
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1", instance="b"}
        values: 1x10
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft"}
        values: 1x10
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", resource="pods"}
        values: 900x10
      - series: kraftlet_nodes{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", state="no_capacity"}
        values: 1x10
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", node_name="kraftlet-host-1", state="no_capacity"}
        values: 1x10
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", instance="a", workload_namespace="apps", workload_kind="Pod", workload_name="web", state="unschedulable", cause="volume", detail="data"}
        values: 1x10
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", workload_namespace="apps", workload_kind="Pod", workload_name="web", state="unschedulable", cause="volume", detail="data"}
        values: 7200x10
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="a", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="volume", fault="platform", detail="data"}
        values: 7200x10
      - series: kraftlet_nodes{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", state="not_ready"}
        values: 1x10
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", node_name="kraftlet-host-1", state="not_ready"}
        values: 1x10
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", instance="b", workload_namespace="apps", workload_kind="Pod", workload_name="web", state="unschedulable", cause="pod_affinity", detail="app=db"}
        values: 1x10
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", workload_namespace="apps", workload_kind="Pod", workload_name="web", state="unschedulable", cause="pod_affinity", detail="app=db"}
        values: 7200x10
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", instance="b", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="web-0", cause="pod_affinity", fault="platform", detail="app=db"}
        values: 9000x10
    alert_rule_test:
      - eval_time: 10m
        alertname: KraftletRuntimeLost
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft}
            exp_annotations:
              summary: A cluster that could run a runtime no longer can.
              description: >-
                us-west-1-alice has lost its last usable kraftlet node (1 no_capacity). New unikraft instances cannot
                start there. Next, in that cluster: kubectl get nodes
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeLost.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
      - eval_time: 10m
        alertname: KraftletNodeUnusable
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, node_name: kraftlet-host-1}
            exp_annotations:
              summary: A runtime node cannot take instances.
              description: >-
                kraftlet-host-1 in us-west-1-alice advertises no capacity (no_capacity), so it can take no unikraft
                instance. Next, in that cluster: kubectl describe node kraftlet-host-1
              runbook_url: http://localhost:8080/runbooks/KraftletNodeUnusable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
      - eval_time: 10m
        alertname: KraftletWorkloadStuck
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, workload_namespace: apps, workload_kind: Pod, workload_name: web}
            exp_annotations:
              summary: A workload has pods that cannot run.
              description: >-
                Pod apps/web in us-west-1-alice has had pods stuck for 2h 0m 0s. Next, in that cluster: kraftlet-exporter
                explain apps
              runbook_url: http://localhost:8080/runbooks/KraftletWorkloadStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
      - eval_time: 10m
        alertname: KraftletInstanceStuck
        exp_alerts:
          - exp_labels: {severity: info, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, project: orchard, instance_namespace: ns-a1, instance_name: web-0}
            exp_annotations:
              summary: An instance has been stuck for long enough that its owner should be told.
              description: >-
                Instance web-0 of project orchard in us-west-1-alice has been stuck for 2h 0m 0s. Next, in that cluster:
                kraftlet-exporter explain ns-a1/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstanceStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice&var-project=orchard

  - name: old nodes or old namespaces make a replica stale, and an old optional source does not
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="nodes"}
        values: 1x6
      - series: kraftlet_runtime_available{cluster="nodes", runtime="unikraft"}
        values: 0x6
      - series: kraftlet_exporter_data_age_seconds{cluster="nodes", resource="pods"}
        values: 20x6
      - series: kraftlet_exporter_data_age_seconds{cluster="nodes", resource="nodes"}
        values: 300x6
      - series: kraftlet_stuck_instances{cluster="nodes", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x6
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="nodes", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x6
      - series: kraftlet_exporter_build_info{cluster="namespaces"}
        values: 1x6
      - series: kraftlet_runtime_available{cluster="namespaces", runtime="unikraft"}
        values: 0x6
      - series: kraftlet_exporter_data_age_seconds{cluster="namespaces", resource="pods"}
        values: 20x6
      - series: kraftlet_exporter_data_age_seconds{cluster="namespaces", resource="namespaces"}
        values: 300x6
      - series: kraftlet_stuck_instances{cluster="namespaces", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x6
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="namespaces", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x6
      - series: kraftlet_exporter_build_info{cluster="instances"}
        values: 1x6
      - series: kraftlet_runtime_available{cluster="instances", runtime="unikraft"}
        values: 0x6
      - series: kraftlet_exporter_data_age_seconds{cluster="instances", resource="pods"}
        values: 20x6
      - series: kraftlet_exporter_data_age_seconds{cluster="instances", resource="instances"}
        values: 300x6
      - series: kraftlet_stuck_instances{cluster="instances", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1x6
      - series: kraftlet_stuck_instances_max_duration_seconds{cluster="instances", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1000x6
    promql_expr_test:
      - eval_time: 6m
        expr: group by (alertname, cluster) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="KraftletExporterBlind", cluster="nodes"}', value: 1}
          - {labels: '{alertname="KraftletExporterBlind", cluster="namespaces"}', value: 1}
          - {labels: '{alertname="KraftletRuntimeMissing", cluster="instances"}', value: 1}
