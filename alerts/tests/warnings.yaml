# The warnings and notices: each silent just before its threshold, and firing after it.
# count_over_time(ALERTS) counts the minutes that an alert fired, so it shows a gap or a blip at any time.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: a lost runtime warns after 5m, rides out a restart, and is forgotten after 6h
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x14 stale _x2 1x360
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x4 0x9 stale _x2 0x360
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x14 stale _x2 20x360
      - series: kraftlet_nodes{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="not_ready"}
        values: 0x4 2x9
      - series: kraftlet_nodes{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", state="cordoned"}
        values: 0x14
    alert_rule_test:
      - {eval_time: 9m, alertname: KraftletRuntimeLost, exp_alerts: []}
      - eval_time: 10m
        alertname: KraftletRuntimeLost
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft}
            exp_annotations:
              summary: A cluster that could run a runtime no longer can.
              description: >-
                us-west-1-alice has lost its last usable kraftlet node (2 not_ready). New unikraft instances cannot
                start there. Next, in that cluster: kubectl get nodes
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeLost.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
      - {eval_time: 6h5m, alertname: KraftletRuntimeLost, exp_alerts: []}
    promql_expr_test:
      - eval_time: 30m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2d]))
        exp_samples:
          - {labels: '{alertname="KraftletRuntimeLost"}', value: 21}

  - name: a node warns after 10m, once even if it changes state, and not when cordoned
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x12
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x12
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x12
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", node_name="kraftlet-host-1", state="not_ready"}
        values: 1x12
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", node_name="kraftlet-host-2", state="not_ready"}
        values: 1x4 stale
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", node_name="kraftlet-host-2", state="no_capacity"}
        values: _x5 1x7
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", node_name="kraftlet-host-3", state="cordoned"}
        values: 1x12
      - series: kraftlet_node_info{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", node_name="kraftlet-host-4", state="usable"}
        values: 1x12
    alert_rule_test:
      - {eval_time: 9m, alertname: KraftletNodeUnusable, exp_alerts: []}
      - eval_time: 10m
        alertname: KraftletNodeUnusable
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, node_name: kraftlet-host-1}
            exp_annotations:
              summary: A runtime node cannot take instances.
              description: >-
                kraftlet-host-1 in us-west-1-alice is not Ready (not_ready), so it can take no unikraft instance.
                Next, in that cluster: kubectl describe node kraftlet-host-1
              runbook_url: http://localhost:8080/runbooks/KraftletNodeUnusable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, node_name: kraftlet-host-2}
            exp_annotations:
              summary: A runtime node cannot take instances.
              description: >-
                kraftlet-host-2 in us-west-1-alice advertises no capacity (no_capacity), so it can take no unikraft
                instance. Next, in that cluster: kubectl describe node kraftlet-host-2
              runbook_url: http://localhost:8080/runbooks/KraftletNodeUnusable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: a resource over 90% warns after 30m, and one at 90% does not
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x31
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x31
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x31
      - series: kraftlet_runtime_requested_ratio{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", resource="memory"}
        values: 0.9375x31
      - series: kraftlet_runtime_requested_ratio{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", resource="cpu"}
        values: 0.9x31
    alert_rule_test:
      - {eval_time: 29m, alertname: KraftletRuntimeNearlyFull, exp_alerts: []}
      - eval_time: 30m
        alertname: KraftletRuntimeNearlyFull
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, resource: memory}
            exp_annotations:
              summary: A runtime's usable nodes are nearly full.
              description: >-
                us-west-1-alice has 93.75% of the memory on its usable unikraft nodes requested. Add a node before
                instances start to wait.
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeNearlyFull.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: a workload warns after 30m, once for all its causes, and not when gated or merely slow
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x32
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x32
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x32
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="StatefulSet", workload_name="db", state="unschedulable", cause="pod_anti_affinity", detail="kubernetes.io/hostname"}
        values: 2x32
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="StatefulSet", workload_name="db", state="unschedulable", cause="pod_anti_affinity", detail="kubernetes.io/hostname"}
        values: 0+60x32
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="StatefulSet", workload_name="db", state="stranded", cause="node_lost", detail="worker-2"}
        values: 1x32
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="StatefulSet", workload_name="db", state="stranded", cause="node_lost", detail="worker-2"}
        values: 0+30x32
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", workload_namespace="kube-system", workload_kind="DaemonSet", workload_name="net-agent", state="stranded", cause="stray_on_virtual_node", detail="kraftlet-host-1"}
        values: 1x32
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", workload_namespace="kube-system", workload_kind="DaemonSet", workload_name="net-agent", state="stranded", cause="stray_on_virtual_node", detail="kraftlet-host-1"}
        values: 0+60x32
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", workload_namespace="batch", workload_kind="Job", workload_name="nightly", state="unschedulable", cause="scheduling_gated", detail="queue"}
        values: 1x32
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", workload_namespace="batch", workload_kind="Job", workload_name="nightly", state="unschedulable", cause="scheduling_gated", detail="queue"}
        values: 9000x32
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="Pod", workload_name="slow", state="stranded", cause="not_starting", detail="ContainerCreating"}
        values: 1x32
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="Pod", workload_name="slow", state="stranded", cause="not_starting", detail="ContainerCreating"}
        values: 9000x32
    alert_rule_test:
      - {eval_time: 30m, alertname: KraftletWorkloadStuck, exp_alerts: []}
      - eval_time: 31m
        alertname: KraftletWorkloadStuck
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, workload_namespace: apps, workload_kind: StatefulSet, workload_name: db}
            exp_annotations:
              summary: A workload has pods that cannot run.
              description: >-
                StatefulSet apps/db in us-west-1-alice has had pods stuck for 31m 0s. Next, in that cluster:
                kraftlet-exporter explain apps
              runbook_url: http://localhost:8080/runbooks/KraftletWorkloadStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, workload_namespace: kube-system, workload_kind: DaemonSet, workload_name: net-agent}
            exp_annotations:
              summary: A workload has pods that cannot run.
              description: >-
                DaemonSet kube-system/net-agent in us-west-1-alice has had pods stuck for 31m 0s. Next, in that
                cluster: kraftlet-exporter explain kube-system
              runbook_url: http://localhost:8080/runbooks/KraftletWorkloadStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: an owner's name, which anyone may choose, stays text
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x1
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x1
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x1
      - series: kraftlet_workload_stuck_pods{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="Thing", workload_name="a\"}\\$(id)", state="stranded", cause="node_lost", detail="worker-2"}
        values: 1x1
      - series: kraftlet_workload_stuck_duration_seconds{cluster="us-west-1-alice", region="us-west-1", workload_namespace="apps", workload_kind="Thing", workload_name="a\"}\\$(id)", state="stranded", cause="node_lost", detail="worker-2"}
        values: 7200x1
    alert_rule_test:
      - eval_time: 0m
        alertname: KraftletWorkloadStuck
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, workload_namespace: apps, workload_kind: Thing, workload_name: "a\"}\\$(id)"}
            exp_annotations:
              summary: A workload has pods that cannot run.
              description: >-
                Thing apps/a"}\$(id) in us-west-1-alice has had pods stuck for 2h 0m 0s. Next, in that cluster:
                kraftlet-exporter explain apps
              runbook_url: http://localhost:8080/runbooks/KraftletWorkloadStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: an unreadable optional source warns after 15m
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x16
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x16
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x16
      - series: kraftlet_exporter_source{cluster="us-west-1-alice", region="us-west-1", resource="instances", state="forbidden"}
        values: 1x16
      - series: kraftlet_exporter_source{cluster="us-west-1-alice", region="us-west-1", resource="persistentvolumes", state="stale"}
        values: 1x16
    alert_rule_test:
      - {eval_time: 14m, alertname: KraftletSourceUnreadable, exp_alerts: []}
      - eval_time: 15m
        alertname: KraftletSourceUnreadable
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, resource: instances}
            exp_annotations:
              summary: The exporter cannot read an optional source, so some findings are missing.
              description: >-
                The exporter in us-west-1-alice cannot read instances (forbidden). Instances that have no pod go
                unnoticed.
              runbook_url: http://localhost:8080/runbooks/KraftletSourceUnreadable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, resource: persistentvolumes}
            exp_annotations:
              summary: The exporter cannot read an optional source, so some findings are missing.
              description: >-
                The exporter in us-west-1-alice cannot read persistentvolumes (stale). Pods that wait on a volume may
                get no cause.
              runbook_url: http://localhost:8080/runbooks/KraftletSourceUnreadable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: three projects with one tenant cause warn after 15m, and three instances of two projects do not
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x17
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x17
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x17
      - series: kraftlet_instance_stranded_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", cause="bad_image_or_config", fault="tenant", detail="ImagePullBackOff"}
        values: 1000+60x17
      - series: kraftlet_instance_stranded_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="harbor", instance_namespace="ns-harbor", instance_name="web-0", cause="bad_image_or_config", fault="tenant", detail="ImagePullBackOff"}
        values: 1000+60x17
      - series: kraftlet_instance_stranded_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="meadow", instance_namespace="ns-meadow", instance_name="web-0", cause="bad_image_or_config", fault="tenant", detail="ImagePullBackOff"}
        values: 0+60x17
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="big-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 1000+60x17
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="big-1", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 1000+60x17
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="harbor", instance_namespace="ns-harbor", instance_name="big-2", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 1000+60x17
    alert_rule_test:
      - {eval_time: 15m, alertname: KraftletTenantFaultsWidespread, exp_alerts: []}
      - eval_time: 16m
        alertname: KraftletTenantFaultsWidespread
        exp_alerts:
          - exp_labels: {severity: warning, cluster: us-west-1-alice, region: us-west-1, cause: bad_image_or_config}
            exp_annotations:
              summary: Several projects have the same tenant fault, which may be the platform's after all.
              description: >-
                us-west-1-alice has 3 projects with instances stuck on bad_image_or_config. Look for something that
                they share. Next, in that cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletTenantFaultsWidespread.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice

  - name: an instance's notice comes after 1h for either fault, names no node, and survives a change of cause
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x4
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 1x4
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x4
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="orchard", instance_namespace="ns-a1", instance_name="big-0", cause="quota_exceeded", fault="tenant", detail="Quota"}
        values: 3540+60x4
      - series: kraftlet_instance_unschedulable_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="harbor", instance_namespace="ns-b2", instance_name="api-0", cause="nodes_cordoned", fault="platform", detail="kraftlet-host-2"}
        values: 3540+60x2 stale
      - series: kraftlet_instance_stranded_duration_seconds{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft", project="harbor", instance_namespace="ns-b2", instance_name="api-0", cause="not_starting", fault="platform", detail="ContainerCreating"}
        values: _x3 3720+60x1
    alert_rule_test:
      - {eval_time: 1m, alertname: KraftletInstanceStuck, exp_alerts: []}
      - eval_time: 2m
        alertname: KraftletInstanceStuck
        exp_alerts:
          - exp_labels: {severity: info, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, project: orchard, instance_namespace: ns-a1, instance_name: big-0}
            exp_annotations:
              summary: An instance has been stuck for long enough that its owner should be told.
              description: >-
                Instance big-0 of project orchard in us-west-1-alice has been stuck for 1h 1m 0s. Next, in that
                cluster: kraftlet-exporter explain ns-a1/big-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstanceStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice&var-project=orchard
          - exp_labels: {severity: info, cluster: us-west-1-alice, region: us-west-1, runtime: unikraft, project: harbor, instance_namespace: ns-b2, instance_name: api-0}
            exp_annotations:
              summary: An instance has been stuck for long enough that its owner should be told.
              description: >-
                Instance api-0 of project harbor in us-west-1-alice has been stuck for 1h 1m 0s. Next, in that cluster:
                kraftlet-exporter explain ns-b2/api-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstanceStuck.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice&var-project=harbor
    promql_expr_test:
      - eval_time: 4m
        expr: count(count_over_time(ALERTS{instance_name="api-0"}[2d]))
        exp_samples:
          - {labels: '{}', value: 1}

  - name: virtual cores are noticed over ten times the physical ones
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info{cluster="us-west-1-alice", region="us-west-1"}
        values: 1x3
      - series: kraftlet_runtime_available{cluster="us-west-1-alice", region="us-west-1", runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{cluster="us-west-1-alice", region="us-west-1", resource="pods"}
        values: 20x3
      - series: kraftlet_cluster_cpu_cores{cluster="us-west-1-alice", region="us-west-1", node_type="physical"}
        values: 16 16 0 0
      - series: kraftlet_cluster_cpu_cores{cluster="us-west-1-alice", region="us-west-1", node_type="virtual"}
        values: 160 1000 1000 0
    alert_rule_test:
      - {eval_time: 0m, alertname: KraftletVirtualCapacityInflated, exp_alerts: []}
      - eval_time: 1m
        alertname: KraftletVirtualCapacityInflated
        exp_alerts:
          - exp_labels: {severity: info, cluster: us-west-1-alice, region: us-west-1}
            exp_annotations:
              summary: Virtual nodes advertise far more cores than the cluster has.
              description: >-
                Virtual nodes in us-west-1-alice advertise 62 times its physical cores. Whatever scales with the
                cluster's cores, such as a DNS autoscaler, will ask for too many replicas.
              runbook_url: http://localhost:8080/runbooks/KraftletVirtualCapacityInflated.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
      - eval_time: 2m
        alertname: KraftletVirtualCapacityInflated
        exp_alerts:
          - exp_labels: {severity: info, cluster: us-west-1-alice, region: us-west-1}
            exp_annotations:
              summary: Virtual nodes advertise far more cores than the cluster has.
              description: >-
                Virtual nodes in us-west-1-alice advertise all of its cores. Whatever scales with the cluster's
                cores, such as a DNS autoscaler, will ask for too many replicas.
              runbook_url: http://localhost:8080/runbooks/KraftletVirtualCapacityInflated.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=us-west-1-alice
      - {eval_time: 3m, alertname: KraftletVirtualCapacityInflated, exp_alerts: []}
