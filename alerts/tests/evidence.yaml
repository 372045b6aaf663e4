# Fault is per finding, and a page says what the autoscaler or a failing agent is doing.
rule_files: [../kraftlet.rules.yaml]
group_eval_order: [kraftlet.pages, kraftlet.warnings, kraftlet.starts, kraftlet.findings]
evaluation_interval: 1m
tests:
  - name: the new causes page when they are the platform's fault
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x3
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x3
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="rejected_by_node", fault="platform"}
        values: 1000x3
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="device_claim", fault="platform"}
        values: 1000x3
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="missing_reference", fault="platform"}
        values: 1000x3
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="crash_looping", fault="platform"}
        values: 1000x3
    promql_expr_test:
      - eval_time: 3m
        expr: count by (cause) (ALERTS{alertstate="firing", severity="critical"})
        exp_samples:
          - {labels: '{cause="rejected_by_node"}', value: 1}
          - {labels: '{cause="device_claim"}', value: 1}
          - {labels: '{cause="missing_reference"}', value: 1}
          - {labels: '{cause="crash_looping"}', value: 1}

  - name: no cause pages when it is the tenant's fault
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x25
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x25
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="crash_looping", fault="tenant"}
        values: 9000+60x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="stranded", cause="not_starting", fault="tenant"}
        values: 9000+60x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="no_pod", fault="tenant"}
        values: 9000+60x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="exceeds_node_size", fault="tenant"}
        values: 9000+60x25
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="scheduling_gated", fault="tenant"}
        values: 9000+60x25
    promql_expr_test:
      - eval_time: 25m
        expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[2d]))
        exp_samples: []

  - name: a page counts no tenant's instance of the same cause, and gives the autoscaler's verdict
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x3
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x3
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="exceeds_node_size", fault="platform"}
        values: 1200x3
      - series: kraftlet_instance_unschedulable_duration_seconds{runtime="unikraft", project="orchard", instance_namespace="ns-orchard", instance_name="web-0", cause="exceeds_node_size", fault="platform"}
        values: 1200x3
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="exceeds_node_size", fault="tenant"}
        values: 9000x3
      - series: kraftlet_instance_unschedulable_duration_seconds{runtime="unikraft", project="harbor", instance_namespace="ns-harbor", instance_name="web-0", cause="exceeds_node_size", fault="tenant"}
        values: 9000x3
      - series: kraftlet_stuck_instances_autoscaler{runtime="unikraft", cause="exceeds_node_size", autoscaler="failed"}
        values: 1x3
    alert_rule_test:
      - eval_time: 2m
        alertname: KraftletInstancesUnschedulable
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft, cause: exceeds_node_size}
            exp_annotations:
              summary: Instances cannot be placed on any node, through a fault of the platform.
              description: >-
                This cluster cannot place unikraft instances: exceeds_node_size; 1 instance in 1 project is waiting,
                the oldest for 20m. The autoscaler tried to add a node, and failed. Affected: project orchard. Next,
                in that cluster: kraftlet-exporter explain ns-orchard/web-0
              runbook_url: http://localhost:8080/runbooks/KraftletInstancesUnschedulable.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=

  - name: a page names the failing agent and the host that is down
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x3
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 0x3
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x3
      - series: kraftlet_stuck_instances_max_duration_seconds{runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}
        values: 1200x3
      - series: kraftlet_stuck_instances_caused_by{runtime="unikraft", cause="runtime_missing", culprit_kind="DaemonSet", culprit_namespace="unikraft-system", culprit_name="kraftlet", culprit_cause="crash_looping"}
        values: 1x3
      - series: kraftlet_stuck_instances_caused_by{runtime="unikraft", cause="runtime_missing", culprit_kind="Node", culprit_name="host-1"}
        values: 1x3
    alert_rule_test:
      - eval_time: 2m
        alertname: KraftletRuntimeMissing
        exp_alerts:
          - exp_labels: {severity: critical, runtime: unikraft}
            exp_annotations:
              summary: Instances are waiting in a cluster that has no node of their runtime.
              description: >-
                This cluster has no kraftlet node; 1 instance is waiting, the oldest for 20m. Caused by Node host-1.
                Caused by DaemonSet unikraft-system/kraftlet (crash_looping). Next, in that cluster:
                kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletRuntimeMissing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=

  - name: a role with no right to the sources of evidence raises one notice and nothing else
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x20
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x20
      - series: kraftlet_exporter_source{resource="events", state="forbidden"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="events"}
        values: 9000x20
      - series: kraftlet_exporter_source{resource="jobs", state="forbidden"}
        values: 1x20
      - series: kraftlet_exporter_data_age_seconds{resource="jobs"}
        values: 9000x20
      - series: kraftlet_exporter_source{resource="deviceclasses", state="absent"}
        values: 1x20
    alert_rule_test:
      - {eval_time: 14m, alertname: KraftletEvidenceLimited, exp_alerts: []}
      - eval_time: 15m
        alertname: KraftletEvidenceLimited
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: The exporter cannot read a source of evidence, so some findings are vaguer or missing.
              description: >-
                The exporter in this cluster cannot read events, jobs. Each finding notes what it lacks. After an
                upgrade, check that the ClusterRole was upgraded too.
              runbook_url: http://localhost:8080/runbooks/KraftletEvidenceLimited.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
    promql_expr_test:
      - eval_time: 20m
        expr: count by (alertname) (ALERTS)
        exp_samples:
          - {labels: '{alertname="KraftletEvidenceLimited"}', value: 1}

  - name: the platform's workloads warn once, and a tenant at their quota not at all
    interval: 1m
    input_series:
      - series: kraftlet_exporter_build_info
        values: 1x17
      - series: kraftlet_runtime_available{runtime="unikraft"}
        values: 1x17
      - series: kraftlet_exporter_data_age_seconds{resource="pods"}
        values: 20x17
      - series: kraftlet_problem_duration_seconds{subject="workload", state="stranded", cause="crash_looping", fault="platform", detail="OOMKilled"}
        values: 0+60x17
      - series: kraftlet_problem_duration_seconds{subject="workload", state="stranded", cause="crash_looping", fault="tenant", detail="Error"}
        values: 9000x17
      - series: kraftlet_problem_duration_seconds{subject="workload", state="unschedulable", cause="pod_refused", fault="tenant", detail="quota"}
        values: 9000x17
      - series: kraftlet_problem_duration_seconds{subject="workload", state="unschedulable", cause="pod_refused", fault="platform", detail="webhook"}
        values: 0+60x17
      - series: kraftlet_problem_duration_seconds{subject="workload", state="stranded", cause="node_lost", fault="platform", detail="worker-2"}
        values: 9000x17
      - series: kraftlet_problem_duration_seconds{subject="workload", state="unschedulable", cause="volume", fault="platform", detail="data"}
        values: 9000x17
      - series: kraftlet_workload_stuck_duration_seconds{workload_namespace="apps", workload_kind="Job", workload_name="batch", state="unschedulable", cause="pod_refused", detail="quota"}
        values: 9000x17
    alert_rule_test:
      - {eval_time: 15m, alertname: KraftletPlatformWorkloadFailing, exp_alerts: []}
      - {eval_time: 15m, alertname: KraftletWorkloadStuck, exp_alerts: []}
      - eval_time: 16m
        alertname: KraftletPlatformWorkloadFailing
        exp_alerts:
          - exp_labels: {severity: warning, cause: crash_looping}
            exp_annotations:
              summary: A workload does not run, or is refused its pods, through a fault of the platform.
              description: >-
                This cluster has workloads that fail through the platform's fault: crash_looping (OOMKilled); the
                oldest for 16m. Next, in that cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletPlatformWorkloadFailing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
          - exp_labels: {severity: warning, cause: pod_refused}
            exp_annotations:
              summary: A workload does not run, or is refused its pods, through a fault of the platform.
              description: >-
                This cluster has workloads that fail through the platform's fault: pod_refused (webhook); the oldest
                for 16m. Next, in that cluster: kraftlet-exporter explain
              runbook_url: http://localhost:8080/runbooks/KraftletPlatformWorkloadFailing.md
              dashboard_url: /d/kraftlet-cluster?var-cluster=
