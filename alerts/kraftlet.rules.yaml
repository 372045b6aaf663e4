# Alerts for kraftlet-exporter. docs/alerts.md is the manual; tests/ holds the promtool tests.
#
# Three habits run through the file:
#
# - `x unless ignoring (resource, <x's own labels>) kraftlet_exporter_data_age_seconds{...} >= 300` drops what a
#   stale replica says. What is left after `ignoring` is the replica, whichever labels the scrape or the push gave it.
# - An alert with a threshold ends in it, and no other alert ends in a number: the Helm chart replaces that number.
# - Templates write (or $labels.cluster ""), since a missing label is nil in vmalert, and put labels into
#   queries with %q only, since their text comes from the cluster.
groups:
  # The order matters: these alerts read the recordings above them. No recording reads another, so that under
  # vmalert, where a recording is readable one evaluation late, they are all equally late.
  - name: kraftlet.pages
    rules:
      # 1 where a replica is fresh, 0 where an exporter is there and none is, absent where there is no exporter.
      - record: cluster:kraftlet_exporter:fresh
        expr: |-
          max by (cluster, region) (
              group without (runtime) (kraftlet_runtime_available)
            and
              max without (resource) (kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"}) < 300
            or
              0 * kraftlet_exporter_build_info
          )

      # The clusters that should have an exporter. Put an inventory query here if you have one.
      - record: cluster:kraftlet_exporter:expected
        expr: group by (cluster, region) (last_over_time(kraftlet_exporter_build_info[1d]))

      # 1 for the clusters that can run a runtime, 0 for those that cannot, absent where nobody knows.
      - record: cluster_runtime:kraftlet_runtime_available:max
        expr: |-
          max by (cluster, region, runtime) (
              kraftlet_runtime_available
            unless ignoring (resource, runtime)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )

      # The longest wait for each cause. A pushed series gets no staleness marker and would outlive its finding
      # by 5m, which is longer than the pages' `for`, so one that its replica has stopped sending is dropped.
      - record: cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max
        expr: |-
          max by (cluster, region, runtime, state, cause, fault) (
              kraftlet_stuck_instances_max_duration_seconds
            unless ignoring (resource, runtime, state, cause, fault)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
            unless
              timestamp(kraftlet_stuck_instances_max_duration_seconds) + 90
                < ignoring (state, cause, fault) group_left () timestamp(kraftlet_runtime_available)
          )

      # The first clause of the three instance pages is a latch: a firing page holds while its cluster has no
      # fresh replica. It lets go of a cluster that is neither expected nor seen for a day, as a removed one is.
      - alert: KraftletRuntimeMissing
        # Waiting cannot mend this, so the threshold only leaves time for a first node to join.
        expr: |-
          (
              max by (cluster, region, runtime) (ALERTS{alertname="KraftletRuntimeMissing", alertstate="firing"})
            unless on (cluster) cluster:kraftlet_exporter:fresh == 1
            and on (cluster) (last_over_time(cluster:kraftlet_exporter:fresh[1d]) or cluster:kraftlet_exporter:expected)
          )
          or
          max by (cluster, region, runtime) (
            cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{cause="runtime_missing"}
          ) > 300
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Instances are waiting in a cluster that has no node of their runtime.
          description: &diagnosis |-
            {{- $cluster := or $labels.cluster "This cluster" -}}
            {{- $cause := or $labels.cause "runtime_missing" -}}
            {{- $in := printf "cluster=%q" (or $labels.cluster "") -}}
            {{- $of := printf "{%s, runtime=%q, cause=%q}" $in (or $labels.runtime "") $cause -}}
            {{- $ifFresh := printf "unless ignoring (resource, runtime, state, project, instance_namespace, instance_name, cause, fault, detail) kraftlet_exporter_data_age_seconds{%s, resource=~'nodes|pods|namespaces'} >= 300" $in -}}
            {{- $each := printf "((kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) %s)" $of $of $ifFresh -}}
            {{- $instances := printf "max by (instance_namespace, instance_name) %s" $each -}}
            {{- $node := or (and (eq (or $labels.runtime "") "unikraft") "kraftlet") $labels.runtime -}}

            {{- with $oldest := query (printf "max by (state) (kraftlet_stuck_instances_max_duration_seconds%s %s)" $of $ifFresh) -}}
              {{- $stranded := eq (label "state" (first $oldest)) "stranded" -}}
              {{- $count := value (first (query (printf "max(kraftlet_stuck_instances%s %s) or vector(1)" $of $ifFresh))) -}}
              {{- $listed := value (first (query (printf "count(%s) or vector(0)" $instances))) -}}
              {{- $names := sortByLabel "instance_name" (query (printf "topk(3, %s)" $instances)) -}}

              {{- if eq $cause "runtime_missing" -}}
                {{ $cluster }} has no {{ $node }} node
              {{- else if $stranded -}}
                {{ $cluster }} has stranded {{ $labels.runtime }} instances: {{ $cause }}
              {{- else -}}
                {{ $cluster }} cannot place {{ $labels.runtime }} instances: {{ $cause }}
              {{- end -}}
              {{- with query (printf "sort_desc(topk(3, max by (detail) %s))" $each) -}}
                {{- if label "detail" (first .) }} ({{ label "detail" (first .) | reReplaceAll "\\pC" " " }}{{ if gt (len .) 1 }} and others{{ end }}){{ end -}}
              {{- end -}}

              ; {{ printf "%.0f" $count }} instance{{ if ne $count 1.0 }}s{{ end -}}
              {{- with query (printf "count(group by (project) %s)" $each) -}}
                {{- $projects := value (first .) }} in {{ if lt $listed $count }}at least {{ end }}{{ printf "%.0f" $projects }} project{{ if ne $projects 1.0 }}s{{ end -}}
              {{- end }} {{ if eq $count 1.0 }}is{{ else }}are{{ end }} {{ if $stranded }}stuck{{ else }}waiting{{ end -}}
              , the oldest for {{ value (first $oldest) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}.

              {{- with $names }} {{ if gt $count 3.0 }}Oldest{{ else }}Affected{{ end }}:
                {{- range $i, $name := . }}{{ if $i }},{{ end }} {{ label "instance_namespace" $name }}/{{ label "instance_name" $name }}{{ end }}.
              {{- end }} Next, in that cluster: kraftlet-exporter explain
              {{- with $names }} {{ label "instance_namespace" (first .) }}/{{ label "instance_name" (first .) }}{{ end -}}
            {{- else -}}
              {{ $cluster }} had {{ $labels.runtime }} instances stuck on {{ $cause }} when it was last seen. No exporter there has fresh data, so this page holds until one does. Next, in that cluster: kraftlet-exporter explain
            {{- end -}}
          runbook_url: alerts/runbooks/KraftletRuntimeMissing.md
          dashboard_url: &cluster-dashboard /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletInstancesUnschedulable
        # 15m is long enough for an autoscaler to add a node, or for a drained one to come back.
        expr: |-
          (
              max by (cluster, region, runtime, cause) (ALERTS{alertname="KraftletInstancesUnschedulable", alertstate="firing"})
            unless on (cluster) cluster:kraftlet_exporter:fresh == 1
            and on (cluster) (last_over_time(cluster:kraftlet_exporter:fresh[1d]) or cluster:kraftlet_exporter:expected)
          )
          or
          max by (cluster, region, runtime, cause) (
            cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{state="unschedulable", fault="platform", cause!="runtime_missing"}
          ) > 900
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Instances cannot be placed on any node, through a fault of the platform.
          description: *diagnosis
          runbook_url: alerts/runbooks/KraftletInstancesUnschedulable.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletInstancesStranded
        # A deleted node leaves no timestamp, so a restart sets that clock back to zero. The second clause holds
        # a firing node_lost page for as long as any instance is on a lost node.
        expr: |-
          (
              max by (cluster, region, runtime, cause) (ALERTS{alertname="KraftletInstancesStranded", alertstate="firing"})
            unless on (cluster) cluster:kraftlet_exporter:fresh == 1
            and on (cluster) (last_over_time(cluster:kraftlet_exporter:fresh[1d]) or cluster:kraftlet_exporter:expected)
          )
          or
          (
              max by (cluster, region, runtime, cause) (ALERTS{alertname="KraftletInstancesStranded", alertstate="firing"})
            and on (cluster, region, runtime, cause)
              cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{cause="node_lost"}
          )
          or
          max by (cluster, region, runtime, cause) (
            cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{state="stranded", fault="platform"}
          ) > 900
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Instances have a node and are not running or not leaving, through a fault of the platform.
          description: *diagnosis
          runbook_url: alerts/runbooks/KraftletInstancesStranded.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletExporterBlind
        # 1. The last exporter seen was not fresh. 10m outlasts the kubelet's longest back-off, so a crash loop is one page.
        # 2. The clock starts as a fresh exporter goes. If nothing comes back this ends short of `for`, and
        #    KraftletClusterSilent is the one page.
        # 3. An exporter that keeps dying just after it has synced is never fresh for long enough to start a page.
        expr: |-
          max by (cluster, region) (
              last_over_time(cluster:kraftlet_exporter:fresh[10m]) == 0
            or
              (last_over_time(cluster:kraftlet_exporter:fresh[4m]) unless cluster:kraftlet_exporter:fresh)
            or
              (
                  resets(max by (cluster, region) (cluster:kraftlet_exporter:fresh or 0 * last_over_time(cluster:kraftlet_exporter:fresh[10m]))[20m:30s]) >= 3
                and
                  avg_over_time(max by (cluster, region) (cluster:kraftlet_exporter:fresh or 0 * last_over_time(cluster:kraftlet_exporter:fresh[10m]))[10m:30s]) < 0.5
                and on (cluster, region)
                  last_over_time(cluster:kraftlet_exporter:fresh[10m])
              )
          )
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The exporter cannot see its cluster, so stuck instances there would go unnoticed.
          description: |-
            {{ or $labels.cluster "This cluster" }} is not being watched:
            {{- with query (printf "group by (resource, state) (kraftlet_exporter_source{cluster=%q, resource=~'nodes|pods|namespaces', state!='live'})" (or $labels.cluster "")) }} its exporter has no fresh data (
              {{- range $i, $source := sortByLabel "resource" . }}{{ if $i }}, {{ end }}{{ label "resource" $source }} {{ label "state" $source }}{{ end }})
            {{- else }} its exporter is not staying up with fresh data
            {{- end }}. No instance page can start there. Next, in that cluster: kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
          runbook_url: alerts/runbooks/KraftletExporterBlind.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletClusterSilent
        # 2m with no sample and `for` make 10m, with or without staleness markers. The 5s keeps a sample off the
        # edge of the range, which Prometheus 2 counts and Prometheus 3 does not.
        # 1. An expected cluster is gone while others report.
        # 2. When the rest go too, a page that is already firing holds until the fleet's page replaces it.
        # 3. No exporter is left: the fault is in the collection, and it is one page.
        expr: |-
          (
              group by (cluster, region) (cluster:kraftlet_exporter:expected)
            unless on (cluster) last_over_time(kraftlet_exporter_build_info[2m5s])
            and on () last_over_time(kraftlet_exporter_build_info[2m5s])
          )
          or
          (
              group by (cluster, region) (ALERTS{alertname="KraftletClusterSilent", alertstate="firing"})
            unless on () last_over_time(kraftlet_exporter_build_info[2m5s])
            and on () last_over_time(kraftlet_exporter_build_info[10m5s])
          )
          or
          absent_over_time(kraftlet_exporter_build_info[2m5s])
        for: 8m
        labels:
          severity: critical
        annotations:
          summary: No exporter is reporting, so stuck instances would go unnoticed.
          description: |-
            {{- if $labels.cluster -}}
              {{ $labels.cluster }} is not being watched: no exporter reports from it. No instance page can start there. Next, in that cluster:
            {{- else if query "count(last_over_time(kraftlet_exporter_build_info[2m5s]))" -}}
              The exporter whose series have no cluster label has stopped reporting. No instance page can start in its cluster. Next, in that cluster:
            {{- else -}}
              No cluster is being watched: no exporter reports from anywhere. No instance page can start. Check that metrics still arrive. Next, in any cluster:
            {{- end }} kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
          runbook_url: alerts/runbooks/KraftletClusterSilent.md
          dashboard_url: /d/kraftlet-fleet

      - alert: KraftletRuntimeLost
        # The 6h tells a runtime that died from one that was never installed, which is normal.
        expr: |-
          (
              max by (cluster, region, runtime) (cluster_runtime:kraftlet_runtime_available:max) == 0
            or
              (
                  max by (cluster, region, runtime) (ALERTS{alertname="KraftletRuntimeLost", alertstate="firing"})
                unless on (cluster) cluster:kraftlet_exporter:fresh == 1
              )
          )
          and on (cluster, region, runtime)
          (max_over_time(cluster_runtime:kraftlet_runtime_available:max[6h]) == 1)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A cluster that could run a runtime no longer can.
          description: |-
            {{ or $labels.cluster "This cluster" }} has lost its last usable {{ if eq (or $labels.runtime "") "unikraft" }}kraftlet{{ else }}{{ $labels.runtime }}{{ end }} node
            {{- with query (printf "max by (state) (kraftlet_nodes{cluster=%q, runtime=%q} unless ignoring (resource, runtime, state) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300) > 0" (or $labels.cluster "") (or $labels.runtime "")) }} (
              {{- range $i, $nodes := sortByLabel "state" . }}{{ if $i }}, {{ end }}{{ printf "%.0f" (value $nodes) }} {{ label "state" $nodes }}{{ end }})
            {{- end }}. New {{ $labels.runtime }} instances cannot start there. Next, in that cluster: kubectl get nodes
          runbook_url: alerts/runbooks/KraftletRuntimeLost.md
          dashboard_url: *cluster-dashboard

  - name: kraftlet.warnings
    rules:
      - alert: KraftletNodeUnusable
        # Cordoned nodes are left out: somebody meant that.
        expr: |-
          group by (cluster, region, runtime, node_name) (
              kraftlet_node_info{state=~"not_ready|no_capacity"}
            unless ignoring (resource, runtime, node_name, state)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: A runtime node cannot take instances.
          description: |-
            {{ $labels.node_name }} in {{ or $labels.cluster "this cluster" }}
            {{- if query (printf "kraftlet_node_info{cluster=%q, node_name=%q, state='not_ready'} unless ignoring (resource, runtime, node_name, state) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300" (or $labels.cluster "") (or $labels.node_name "")) }} is not Ready (not_ready)
            {{- else }} advertises no capacity (no_capacity)
            {{- end }}, so it can take no {{ $labels.runtime }} instance. Next, in that cluster: kubectl describe node {{ $labels.node_name }}
          runbook_url: alerts/runbooks/KraftletNodeUnusable.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletRuntimeNearlyFull
        expr: |-
          max by (cluster, region, runtime, resource) (
              kraftlet_runtime_requested_ratio
            unless ignoring (resource, runtime)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          ) > 0.9
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: A runtime's usable nodes are nearly full.
          description: >-
            {{ or $labels.cluster "This cluster" }} has {{ humanizePercentage $value }} of the {{ $labels.resource }} on its
            usable {{ $labels.runtime }} nodes requested. Add a node before instances start to wait.
          runbook_url: alerts/runbooks/KraftletRuntimeNearlyFull.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletSourceUnreadable
        # `absent` is no fault: many clusters have no Instance resource.
        expr: |-
          group by (cluster, region, resource) (
              kraftlet_exporter_source{resource!~"nodes|pods|namespaces", state=~"forbidden|stale"}
            unless ignoring (resource, state)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
            and ignoring (resource, state, runtime)
              kraftlet_runtime_available
          )
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: The exporter cannot read an optional source, so some findings are missing.
          description: |-
            The exporter in {{ or $labels.cluster "this cluster" }} cannot read {{ $labels.resource }}
            {{- if query (printf "kraftlet_exporter_source{cluster=%q, resource=%q, state='forbidden'}" (or $labels.cluster "") (or $labels.resource "")) }} (forbidden){{ else }} (stale){{ end }}.
            {{- if eq (or $labels.resource "") "instances" }} Instances that have no pod go unnoticed.{{ else }} Pods that wait on a volume may get no cause.{{ end }}
          runbook_url: alerts/runbooks/KraftletSourceUnreadable.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletTenantFaultsWidespread
        # One project with a bad image made a typo. Three at once point to something that they share.
        expr: |-
          count by (cluster, region, cause) (
            max by (cluster, region, cause, project) (
                (
                    kraftlet_instance_unschedulable_duration_seconds{fault="tenant"}
                  or
                    kraftlet_instance_stranded_duration_seconds{fault="tenant"}
                )
              unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
            ) > 900
          ) >= 3
        labels:
          severity: warning
        annotations:
          summary: Several projects have the same tenant fault, which may be the platform's after all.
          description: >-
            {{ or $labels.cluster "This cluster" }} has {{ printf "%.0f" $value }} projects with instances stuck on
            {{ $labels.cause }}. Look for something that they share. Next, in that cluster: kraftlet-exporter explain
          runbook_url: alerts/runbooks/KraftletTenantFaultsWidespread.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletVirtualCapacityInflated
        expr: |-
          max by (cluster, region) (
              (
                  kraftlet_cluster_cpu_cores{node_type="virtual"}
                unless ignoring (resource, node_type)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            / ignoring (node_type)
              kraftlet_cluster_cpu_cores{node_type="physical"}
          ) > 10
        labels:
          severity: info
        annotations:
          summary: Virtual nodes advertise far more cores than the cluster has.
          description: >-
            Virtual nodes in {{ or $labels.cluster "this cluster" }} advertise
            {{ if gt $value 1e300 }}all of its cores{{ else }}{{ printf "%.0f" $value }} times its physical cores{{ end }}.
            Whatever scales with the cluster's cores, such as a DNS autoscaler, will ask for too many replicas.
          runbook_url: alerts/runbooks/KraftletVirtualCapacityInflated.md
          dashboard_url: *cluster-dashboard

  # Each of these alerts runs a query for its text, and there can be --max-series of them. They have a group to
  # themselves, so that a flood delays no page.
  - name: kraftlet.findings
    rules:
      - alert: KraftletWorkloadStuck
        # A gated pod waits by design, as in a batch queue.
        expr: |-
          max by (cluster, region, workload_namespace, workload_kind, workload_name) (
              (
                  kraftlet_workload_stuck_duration_seconds{state="unschedulable", cause!="scheduling_gated"}
                or
                  kraftlet_workload_stuck_duration_seconds{cause=~"node_lost|stray_on_virtual_node"}
              )
            unless ignoring (resource, workload_namespace, workload_kind, workload_name, state, cause, detail)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          ) > 1800
        labels:
          severity: warning
        annotations:
          summary: A workload has pods that cannot run.
          description: |-
            {{- $in := printf "cluster=%q" (or $labels.cluster "") -}}
            {{ printf "%s %s/%s" $labels.workload_kind $labels.workload_namespace $labels.workload_name | reReplaceAll "\\pC" " " }} in {{ or $labels.cluster "this cluster" }} is stuck
            {{- range $i, $pods := sortByLabel "cause" (query (printf "max by (cause, detail) (kraftlet_workload_stuck_pods{%s, workload_namespace=%q, workload_kind=%q, workload_name=%q} unless ignoring (resource, workload_namespace, workload_kind, workload_name, state, cause, detail) kraftlet_exporter_data_age_seconds{%s, resource=~'nodes|pods|namespaces'} >= 300)" $in (or $labels.workload_namespace "") (or $labels.workload_kind "") (or $labels.workload_name "") $in)) -}}
              {{ if $i }},{{ else }}:{{ end }} {{ printf "%.0f" (value $pods) }} pod{{ if ne (value $pods) 1.0 }}s{{ end }} on {{ label "cause" $pods }}
              {{- with label "detail" $pods }} ({{ reReplaceAll "\\pC" " " . }}){{ end -}}
            {{- end -}}
            ; the oldest for {{ humanizeDuration $value | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}. Next, in that cluster: kraftlet-exporter explain {{ $labels.workload_namespace }}
          runbook_url: alerts/runbooks/KraftletWorkloadStuck.md
          dashboard_url: *cluster-dashboard

      - alert: KraftletInstanceStuck
        # The description may reach the instance's owner, so it leaves out `detail`, which can name a node.
        expr: |-
          max by (cluster, region, runtime, project, instance_namespace, instance_name) (
              (kraftlet_instance_unschedulable_duration_seconds or kraftlet_instance_stranded_duration_seconds)
            unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          ) > 3600
        labels:
          severity: info
        annotations:
          summary: An instance has been stuck for long enough that its owner should be told.
          description: |-
            {{- $in := printf "cluster=%q" (or $labels.cluster "") -}}
            {{- $of := printf "{%s, instance_namespace=%q, instance_name=%q}" $in (or $labels.instance_namespace "") (or $labels.instance_name "") -}}
            Instance {{ $labels.instance_name }} of project {{ $labels.project }} in {{ or $labels.cluster "this cluster" }} has been stuck for {{ humanizeDuration $value | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}
            {{- with query (printf "topk(1, (kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail) kraftlet_exporter_data_age_seconds{%s, resource=~'nodes|pods|namespaces'} >= 300)" $of $of $in) }} on {{ label "cause" (first .) }}.
              {{- if eq (label "fault" (first .)) "tenant" }} Its owner can mend this.{{ else }} The fault is the platform's; its owner need change nothing.{{ end }}
            {{- else }}.{{ end }}
          runbook_url: alerts/runbooks/KraftletInstanceStuck.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}&var-project={{ urlquery (or $labels.project "") }}
