# Generated from alerts/src by scripts/generate.
#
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
  # The order matters: each rule reads those above it.
  - name: kraftlet.pages
    rules:
      # Under vmalert a recording is readable one evaluation late. Those down to the oldest faults follow the exporter's own
      # series, so that they are equally late and agree with each other.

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

      # The inventory: every cluster that has reported, but for the retired ones. Put your own query here if you have one.
      # 1. Those that report.
      # 2. Those that were expected. An exporter with no cluster label that goes as a new cluster comes has gained the label.
      # 3, 4. Those that were expected, or that reported, while the rules did not run.
      - record: cluster:kraftlet_exporter:expected
        expr: |-
          group by (cluster, region) (
              kraftlet_exporter_build_info{cluster!~"none"}
            or on (cluster)
              cluster:kraftlet_exporter:expected{cluster!~"none"}
            unless on (cluster)
              (
                  kraftlet_exporter_build_info{cluster=""} offset 6m
                and on ()
                  (kraftlet_exporter_build_info unless on (cluster) last_over_time(kraftlet_exporter_build_info[1h] offset 6m))
              )
            or on (cluster)
              last_over_time(cluster:kraftlet_exporter:expected{cluster!="", cluster!~"none"}[1d])
            or on (cluster)
              last_over_time(kraftlet_exporter_build_info{cluster!="", cluster!~"none"}[1d])
          )

      # 1 for the clusters that have a usable node of a runtime, 0 for those that have none, absent where nobody knows.
      - record: cluster_runtime:kraftlet_runtime_available:max
        expr: |-
          max by (cluster, region, runtime) (
              kraftlet_runtime_available
            unless ignoring (resource, runtime)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )

      # The same for whether an instance could start now.
      - record: cluster_runtime:kraftlet_runtime_serving:max
        expr: |-
          max by (cluster, region, runtime) (
              (kraftlet_runtime_serving or kraftlet_runtime_available == 0)
            unless ignoring (resource, runtime)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )

      # How little the cluster's best replica knows. From 2 on, a finding that is gone cannot be taken as fixed.
      # 4: there is no fresh replica.
      # 3: it cannot read Instances. An exporter that knows no WorkloadDeployments is too old to tell `forbidden` from
      #    `absent`, so there it takes another sign that Instances exist.
      # 2: Instances have just turned absent; or it has just started or got them back, and is listing or has instances within
      #    their grace. Those of a class that no runtime claims are not counted by state, so any may be.
      # 1: it has just restarted, so its clocks may be short.
      - record: cluster:kraftlet_exporter:doubt
        expr: |-
          min by (cluster) (
              3 * group without (runtime) (
                  kraftlet_runtime_available
                unless ignoring (resource, runtime)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            and ignoring (resource, state)
              (
                  kraftlet_exporter_source{resource="instances", state=~"syncing|stale"}
                or
                  kraftlet_exporter_source{resource="instances", state=~"forbidden"}
                and on (cluster)
                  (
                      kraftlet_exporter_source{resource="workloaddeployments"}
                    or kraftlet_nodes > 0
                    or last_over_time(kraftlet_exporter_source{resource="instances", state=~"live"}[1d])
                  )
              )
            or
              2 * group without (runtime) (
                  kraftlet_runtime_available
                unless ignoring (resource, runtime)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            and ignoring (resource, state, runtime)
              (
                  kraftlet_exporter_source{resource="instances", state=~"absent"}
                and on (cluster) last_over_time(kraftlet_exporter_source{resource="instances", state=~"live"}[3m])
                or
                  (
                      kraftlet_exporter_source{state="syncing"}
                    or kraftlet_instances{state="starting"} > 0
                    or kraftlet_wanted_instance_seconds_total unless kraftlet_runtime_available
                  )
                and ignoring (resource, state, runtime)
                  (
                      last_over_time(kraftlet_exporter_source{resource="instances", state=~"forbidden|stale"}[3m])
                    or
                      group without (runtime) (
                          kraftlet_runtime_available
                        unless
                          (kraftlet_runtime_available offset 1m and kraftlet_runtime_available offset 2m and kraftlet_runtime_available offset 3m)
                        or
                          kraftlet_runtime_available and ignoring (runtime) (time() - process_start_time_seconds < 180)
                      )
                  )
              )
            or
              group without (runtime) (
                  kraftlet_runtime_available
                unless ignoring (resource, runtime)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            and
              group without (runtime) (
                  kraftlet_runtime_available
                unless
                  (kraftlet_runtime_available offset 1m and kraftlet_runtime_available offset 2m and kraftlet_runtime_available offset 3m)
                or
                  kraftlet_runtime_available and ignoring (runtime) (time() - process_start_time_seconds < 180)
              )
            and on (cluster) cluster:kraftlet_exporter:expected offset 4m
            or
              0 * group without (runtime) (
                  kraftlet_runtime_available
                unless ignoring (resource, runtime)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            or
              4 * group by (cluster) (cluster:kraftlet_exporter:expected or last_over_time(kraftlet_exporter_build_info[1h]))
          )

      # The longest that a fault has held, for each cause. It stands below the doubt, so that an exporter that comes back
      # between the two rules does not end the doubt before its findings are here.
      - record: cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max
        expr: |-
          max by (cluster, region, runtime, state, cause, fault) (
              (
                  kraftlet_stuck_instances_max_duration_seconds
                unless ignoring (resource, runtime, state, cause, fault)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            unless
              timestamp(kraftlet_stuck_instances_max_duration_seconds) + 90
                < ignoring (runtime, state, cause, fault) group_left () max without (runtime) (timestamp(kraftlet_runtime_available))
          )

      # When the platform's fault began for the 100 oldest instances. Some clocks live in the exporter's memory, so this keeps
      # its own last value: while the instance stays stuck and no exporter sets its clock back, and through a restart.
      - record: cluster_instance:kraftlet_stuck_instance_since_timestamp_seconds:min
        expr: |-
          bottomk by (cluster, region, runtime) (100, min by (cluster, region, runtime, instance_namespace, instance_name) (
              time() - (
                  (
                      kraftlet_instance_fault_duration_seconds{fault="platform"}
                    or
                      kraftlet_instance_unschedulable_duration_seconds{fault="platform"}
                    or
                      kraftlet_instance_stranded_duration_seconds{fault="platform"}
                  )
                unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            or
              cluster_instance:kraftlet_stuck_instance_since_timestamp_seconds:min
            and on (cluster, region, runtime, instance_namespace, instance_name)
              (
                  (
                      (
                          kraftlet_instance_unschedulable_duration_seconds{fault="platform"}
                        or
                          kraftlet_instance_stranded_duration_seconds{fault="platform"}
                      )
                    unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                      kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                  )
                unless resets(kraftlet_instance_unschedulable_duration_seconds{fault="platform"}[2m5s]) > 0
                unless resets(kraftlet_instance_stranded_duration_seconds{fault="platform"}[2m5s]) > 0
              )
            or
              last_over_time(cluster_instance:kraftlet_stuck_instance_since_timestamp_seconds:min[3m])
            and on (cluster) cluster:kraftlet_exporter:doubt > 0
          ))

      # The waits that start a page, by scope:
      # instance: of one instance through the platform's fault, by the remembered start where that is the earlier.
      # outage: of many that were running. shared: of several projects, with the fault unknown.
      - record: cluster_runtime_cause:kraftlet_wait_seconds:max
        expr: |-
          max by (cluster, region, runtime, state, cause, scope) (
              label_replace(
                  0 * cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{fault="platform"}
                + on (cluster, region, runtime, cause) group_left ()
                  max by (cluster, region, runtime, cause) (
                      0 * (
                          (
                              (
                                  kraftlet_instance_unschedulable_duration_seconds{fault="platform"}
                                or
                                  kraftlet_instance_stranded_duration_seconds{fault="platform"}
                              )
                            unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                          )
                        unless
                          timestamp((
                              kraftlet_instance_unschedulable_duration_seconds{fault="platform"}
                            or
                              kraftlet_instance_stranded_duration_seconds{fault="platform"}
                          )) + 90
                            < ignoring (runtime, project, instance_namespace, instance_name, cause, fault, detail) group_left () max without (runtime) (timestamp(kraftlet_runtime_available))
                      )
                    + on (cluster, region, runtime, instance_namespace, instance_name) group_left ()
                      (time() - cluster_instance:kraftlet_stuck_instance_since_timestamp_seconds:min)
                  )
                > cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max
                or
                  cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{fault="platform"},
                "scope", "instance", "", ""
              )
            or
              label_replace((
                  (
                      kraftlet_outage_duration_seconds
                    unless ignoring (resource, runtime, state, cause)
                      kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                  )
                unless
                  timestamp(kraftlet_outage_duration_seconds) + 90
                    < ignoring (runtime, state, cause) group_left () max without (runtime) (timestamp(kraftlet_runtime_available))
              ), "scope", "outage", "", "")
            or
              label_replace((
                  (
                      kraftlet_shared_unexplained_duration_seconds
                    unless ignoring (resource, runtime, state, cause)
                      kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                  )
                unless
                  timestamp(kraftlet_shared_unexplained_duration_seconds) + 90
                    < ignoring (runtime, state, cause) group_left () max without (runtime) (timestamp(kraftlet_runtime_available))
              ), "scope", "shared", "", "")
          )

      # The waits that keep a page firing. The label on the first only lets `max` choose between it and the others.
      # 1. The longest of the recent past, while the cause has any wait: its oldest instance may have gone, or lost its clock.
      # 2. The last value, while nobody can confirm a fix.
      # 3. The same for a while afterwards, if the cause is still there or all clocks are younger. A restarted exporter may
      #    have lost the evidence for the fault, or may find another cause.
      - record: cluster_runtime_cause:kraftlet_wait_seconds:held
        expr: |-
          max by (cluster, region, runtime, state, cause, scope) (
              label_replace(max_over_time(cluster_runtime_cause:kraftlet_wait_seconds:max[18m]) and cluster_runtime_cause:kraftlet_wait_seconds:max, "fault", "any", "", "")
            or
              cluster_runtime_cause:kraftlet_wait_seconds:held and on (cluster) cluster:kraftlet_exporter:doubt >= 2
            or
              (
                  cluster_runtime_cause:kraftlet_wait_seconds:held
                and on (cluster, region, runtime, cause) cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{fault!="tenant"}
                or
                  cluster_runtime_cause:kraftlet_wait_seconds:held
                > on (cluster, region, runtime) group_left () max by (cluster, region, runtime) (cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{fault="platform"})
              )
            and on (cluster) max_over_time(cluster:kraftlet_exporter:doubt[18m]) > 0
          )

      # The waits that no page for one cause covers. 4m outlasts those pages' `for`; the shared ones get 2m as their own.
      - record: cluster_runtime:kraftlet_wait_seconds:unpaged
        expr: |-
          max by (cluster, region, runtime) (
              max by (cluster, region, runtime) (
                  cluster_runtime_cause:kraftlet_wait_seconds:max{scope="instance"} offset 4m
                unless on (cluster, region, runtime, cause)
                  label_replace(
                    ALERTS{alertname=~"Kraftlet(RuntimeMissing|InstancesUnschedulable|InstancesStranded)", alertstate="firing"} offset 4m,
                    "cause", "runtime_missing", "alertname", "KraftletRuntimeMissing"
                  )
              )
            <=
              max by (cluster, region, runtime) (
                  cluster_runtime_cause:kraftlet_wait_seconds:max{scope="instance"}
                unless on (cluster, region, runtime, cause)
                  label_replace(
                    ALERTS{alertname=~"Kraftlet(RuntimeMissing|InstancesUnschedulable|InstancesStranded)", alertstate="firing"},
                    "cause", "runtime_missing", "alertname", "KraftletRuntimeMissing"
                  )
              )
            or
              cluster_runtime_cause:kraftlet_wait_seconds:max{scope="shared"} and on (cluster, region, runtime) cluster_runtime_cause:kraftlet_wait_seconds:max{scope="shared"} offset 2m
          )

      - alert: KraftletInstancesStuck
        # It stands above the pages for one cause, so it reads their previous evaluation, as it would under vmalert.
        # It has no `for`, because it must take over in the evaluation in which one of them resolves.
        # 1. Waits that no page covers, if this page fires or another has just lost its cause.
        # 2. Waits that have gone with no page for a while.
        expr: |-
          max by (cluster, region, runtime) (
              cluster_runtime_cause:kraftlet_wait_seconds:held{scope!="outage"}
            unless on (cluster, region, runtime, cause)
              label_replace(
                ALERTS{alertname=~"Kraftlet(RuntimeMissing|InstancesUnschedulable|InstancesStranded)", alertstate="firing"},
                "cause", "runtime_missing", "alertname", "KraftletRuntimeMissing"
              )
            and on (cluster, region, runtime)
              (
                  ALERTS{alertname="KraftletInstancesStuck", alertstate="firing"}
                or
                  label_replace(
                    ALERTS{alertname=~"Kraftlet(RuntimeMissing|InstancesUnschedulable|InstancesStranded)", alertstate="firing"},
                    "cause", "runtime_missing", "alertname", "KraftletRuntimeMissing"
                  )
                unless on (cluster, region, runtime, cause) cluster_runtime_cause:kraftlet_wait_seconds:held{scope="instance"}
              )
            or
              cluster_runtime:kraftlet_wait_seconds:unpaged
          ) > 900
        labels:
          severity: critical
        annotations:
          summary: Instances are stuck, not by their owners' fault as far as is known, and no page for one cause covers them.
          description: |-
            {{- $waits := printf "{cluster=%q, runtime=%q, scope!='outage'}" (or $labels.cluster "") (or $labels.runtime "") -}}
            {{- $paged := "label_replace(ALERTS{alertstate='firing', alertname=~'KraftletInstancesUnschedulable|KraftletInstancesStranded'}, 'scope', 'instance', '', '')" -}}
            {{- $cause := "unknown" }}{{ $fault := "platform" -}}
            {{- with query (printf "topk(1, cluster_runtime_cause:kraftlet_wait_seconds:max%s unless on (cluster, runtime, cause, scope) %s) or on () topk(1, cluster_runtime_cause:kraftlet_wait_seconds:held%s)" $waits $paged $waits) -}}
              {{- $cause = label "cause" (first .) }}{{ if eq (label "scope" (first .)) "shared" }}{{ $fault = "unknown" }}{{ end -}}
            {{- end -}}
            {{- if eq $fault "unknown" }}Several projects share a problem, and nothing shows whose fault it is:
            {{- else }}No page for one cause covers this, as when the cause changes. At present:{{ end }}{{ " " -}}
            {{- $cluster := or $labels.cluster "This cluster" -}}
            {{- $in := printf "cluster=%q, runtime=%q" (or $labels.cluster "") (or $labels.runtime "") -}}
            {{- $for := printf "{%s, cause=%q}" $in $cause -}}
            {{- $of := printf "{%s, cause=%q, fault=%q}" $in $cause $fault -}}
            {{- $ifFresh := "unless ignoring (resource, runtime, state, cause, fault, project, instance_namespace, instance_name, detail, autoscaler, culprit_namespace, culprit_kind, culprit_name, culprit_cause) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300" -}}
            {{- $each := printf "((kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) %s)" $of $of $ifFresh -}}

            {{- with $oldest := query (printf "max by (state) (kraftlet_stuck_instances_max_duration_seconds%s %s)" $of $ifFresh) -}}
              {{- $stranded := eq (label "state" (first $oldest)) "stranded" -}}
              {{- if eq $cause "runtime_missing" -}}
                {{ $cluster }} has no {{ if eq (or $labels.runtime "") "unikraft" }}kraftlet{{ else }}{{ $labels.runtime }}{{ end }} node
              {{- else if $stranded -}}
                {{ $cluster }} has stranded {{ $labels.runtime }} instances: {{ $cause }}
              {{- else -}}
                {{ $cluster }} cannot place {{ $labels.runtime }} instances: {{ $cause }}
              {{- end -}}
              {{- $details := query (printf "sort_desc(topk(3, max by (detail) %s))" $each) -}}
              {{- with $details -}}
                {{- if label "detail" (first .) }} ({{ label "detail" (first .) | reReplaceAll "\\pC" " " }}{{ if gt (len .) 1 }} and others{{ end }}){{ end -}}
              {{- end -}}
              {{- $count := value (first (query (printf "max(kraftlet_stuck_instances%s %s) or vector(1)" $of $ifFresh))) -}}
              {{- $instances := printf "max by (instance_namespace, instance_name) %s" $each -}}
              ; {{ printf "%.0f" $count }} instance{{ if ne $count 1.0 }}s{{ end -}}
              {{- with query (printf "count(group by (project) %s)" $each) -}}
                {{- $projects := value (first .) -}}
                {{- $listed := value (first (query (printf "count(%s) or vector(0)" $instances))) }} in {{ if lt $listed $count }}at least {{ end }}
                {{- printf "%.0f" $projects }} project{{ if ne $projects 1.0 }}s{{ end -}}
              {{- end }} {{ if eq $count 1.0 }}is{{ else }}are{{ end }} {{ if $stranded }}stuck{{ else }}waiting{{ end -}}
              , the oldest for {{ value (first $oldest) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}.
              {{- if query (printf "vector(%f) > 2 * %f" $value (value (first $oldest))) -}}
                {{ " " }}A wait of {{ $value | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} was seen, so this page holds in case its clock was set back.
              {{- end -}}
              {{- if eq $fault "platform" -}}
                {{- range sortByLabel "autoscaler" (query (printf "group by (autoscaler) (kraftlet_stuck_instances_autoscaler%s %s)" $for $ifFresh)) -}}
                  {{- $verdict := label "autoscaler" . }} The autoscaler
                  {{- if eq $verdict "scaling" }} is adding a node.
                  {{- else if eq $verdict "failed" }} tried to add a node, and failed.
                  {{- else }} will not add a node.{{ end -}}
                {{- end -}}
                {{- range sortByLabel "culprit_name" (query (printf "topk(3, max by (culprit_kind, culprit_namespace, culprit_name, culprit_cause) (kraftlet_stuck_instances_caused_by%s %s))" $for $ifFresh)) -}}
                  {{ " " }}Caused by {{ printf "%s %s/%s" (label "culprit_kind" .) (label "culprit_namespace" .) (label "culprit_name" .) | reReplaceAll " /|\\pC" " " }}
                  {{- with label "culprit_cause" . }} ({{ . }}){{ end }}.
                {{- end -}}
              {{- end -}}
              {{- $owners := printf "max by (project, workload) (%s * on (instance_namespace, instance_name) group_left (workload) topk by (instance_namespace, instance_name) (1, kraftlet_stuck_instance_info{cluster=%q}) or on (instance_namespace, instance_name) %s)" $each (or $labels.cluster "") $each -}}
              {{- with query (printf "topk(3, %s)" $owners) }} Affected:
                {{- range $i, $owner := sortByLabel "project" (sortByLabel "workload" .) }}{{ if $i }};{{ end }} project {{ label "project" $owner | reReplaceAll "\\pC" " " }}
                  {{- with label "workload" $owner }}, workload {{ . | reReplaceAll "\\pC" " " }}{{ end }}
                {{- end }}{{ if query (printf "count(%s) > 3" $owners) }}; and others{{ end }}.
              {{- end -}}
              {{- with query (printf "bottomk(1, time() - max by (change) (kraftlet_stuck_instances_change_timestamp_seconds%s unless ignoring (resource, runtime, cause, change) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300))" $for) -}}
                {{ " " }}Check this first, though it may be a coincidence: {{ value (first .) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} ago, {{ label "change" (first .) | reReplaceAll "\\pC" " " }}.
              {{- end -}}
              {{ " " }}Next, in that cluster: kraftlet-exporter explain
              {{- with sortByLabel "instance_name" (query (printf "topk(3, %s)" $instances)) }} {{ label "instance_namespace" (first .) }}/{{ label "instance_name" (first .) }}{{ end -}}
            {{- else -}}
              {{ $cluster }} had {{ $labels.runtime }} instances stuck on {{ $cause }} when it was last seen.
              {{- $doubt := value (first (query (printf "max(cluster:kraftlet_exporter:doubt{cluster=%q}) or vector(4)" (or $labels.cluster "")))) -}}
              {{- if eq $doubt 4.0 }} No exporter there has fresh data, so this page holds until one does.
              {{- else if eq $doubt 3.0 }} Its exporter cannot read Instances, so this page holds.
              {{- else }} This page holds until its exporter confirms that they are no longer stuck.
              {{- end }} Next, in that cluster: kraftlet-exporter explain
            {{- end -}}
          runbook_url: http://localhost:8080/runbooks/KraftletInstancesStuck.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletOutage
        # The threshold lets instances move from one node to another.
        expr: |-
          max by (cluster, region, runtime) (
              cluster_runtime_cause:kraftlet_wait_seconds:held{scope="outage"}
            and on (cluster, region, runtime) ALERTS{alertname="KraftletOutage", alertstate="firing"}
            or
              cluster_runtime_cause:kraftlet_wait_seconds:max{scope="outage"}
          ) > 120
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Many instances that were running are down, through one fault of the platform.
          description: |-
            {{- $waits := printf "{cluster=%q, runtime=%q, scope='outage'}" (or $labels.cluster "") (or $labels.runtime "") -}}
            {{- $paged := "label_replace(ALERTS{alertstate='firing', alertname=~'KraftletInstancesUnschedulable|KraftletInstancesStranded'}, 'scope', 'instance', '', '')" -}}
            {{- $cause := "unknown" }}{{ $fault := "platform" -}}
            {{- with query (printf "topk(1, cluster_runtime_cause:kraftlet_wait_seconds:max%s unless on (cluster, runtime, cause, scope) %s) or on () topk(1, cluster_runtime_cause:kraftlet_wait_seconds:held%s)" $waits $paged $waits) -}}
              {{- $cause = label "cause" (first .) }}{{ if eq (label "scope" (first .)) "shared" }}{{ $fault = "unknown" }}{{ end -}}
            {{- end -}}
            Instances that were running are down:{{ " " -}}
            {{- $cluster := or $labels.cluster "This cluster" -}}
            {{- $in := printf "cluster=%q, runtime=%q" (or $labels.cluster "") (or $labels.runtime "") -}}
            {{- $for := printf "{%s, cause=%q}" $in $cause -}}
            {{- $of := printf "{%s, cause=%q, fault=%q}" $in $cause $fault -}}
            {{- $ifFresh := "unless ignoring (resource, runtime, state, cause, fault, project, instance_namespace, instance_name, detail, autoscaler, culprit_namespace, culprit_kind, culprit_name, culprit_cause) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300" -}}
            {{- $each := printf "((kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) %s)" $of $of $ifFresh -}}

            {{- with $oldest := query (printf "max by (state) (kraftlet_stuck_instances_max_duration_seconds%s %s)" $of $ifFresh) -}}
              {{- $stranded := eq (label "state" (first $oldest)) "stranded" -}}
              {{- if eq $cause "runtime_missing" -}}
                {{ $cluster }} has no {{ if eq (or $labels.runtime "") "unikraft" }}kraftlet{{ else }}{{ $labels.runtime }}{{ end }} node
              {{- else if $stranded -}}
                {{ $cluster }} has stranded {{ $labels.runtime }} instances: {{ $cause }}
              {{- else -}}
                {{ $cluster }} cannot place {{ $labels.runtime }} instances: {{ $cause }}
              {{- end -}}
              {{- $details := query (printf "sort_desc(topk(3, max by (detail) %s))" $each) -}}
              {{- with $details -}}
                {{- if label "detail" (first .) }} ({{ label "detail" (first .) | reReplaceAll "\\pC" " " }}{{ if gt (len .) 1 }} and others{{ end }}){{ end -}}
              {{- end -}}
              {{- $count := value (first (query (printf "max(kraftlet_stuck_instances%s %s) or vector(1)" $of $ifFresh))) -}}
              {{- $instances := printf "max by (instance_namespace, instance_name) %s" $each -}}
              ; {{ printf "%.0f" $count }} instance{{ if ne $count 1.0 }}s{{ end -}}
              {{- with query (printf "count(group by (project) %s)" $each) -}}
                {{- $projects := value (first .) -}}
                {{- $listed := value (first (query (printf "count(%s) or vector(0)" $instances))) }} in {{ if lt $listed $count }}at least {{ end }}
                {{- printf "%.0f" $projects }} project{{ if ne $projects 1.0 }}s{{ end -}}
              {{- end }} {{ if eq $count 1.0 }}is{{ else }}are{{ end }} {{ if $stranded }}stuck{{ else }}waiting{{ end -}}
              , the oldest for {{ value (first $oldest) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}.
              {{- if query (printf "vector(%f) > 2 * %f" $value (value (first $oldest))) -}}
                {{ " " }}A wait of {{ $value | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} was seen, so this page holds in case its clock was set back.
              {{- end -}}
              {{- if eq $fault "platform" -}}
                {{- range sortByLabel "autoscaler" (query (printf "group by (autoscaler) (kraftlet_stuck_instances_autoscaler%s %s)" $for $ifFresh)) -}}
                  {{- $verdict := label "autoscaler" . }} The autoscaler
                  {{- if eq $verdict "scaling" }} is adding a node.
                  {{- else if eq $verdict "failed" }} tried to add a node, and failed.
                  {{- else }} will not add a node.{{ end -}}
                {{- end -}}
                {{- range sortByLabel "culprit_name" (query (printf "topk(3, max by (culprit_kind, culprit_namespace, culprit_name, culprit_cause) (kraftlet_stuck_instances_caused_by%s %s))" $for $ifFresh)) -}}
                  {{ " " }}Caused by {{ printf "%s %s/%s" (label "culprit_kind" .) (label "culprit_namespace" .) (label "culprit_name" .) | reReplaceAll " /|\\pC" " " }}
                  {{- with label "culprit_cause" . }} ({{ . }}){{ end }}.
                {{- end -}}
              {{- end -}}
              {{- $owners := printf "max by (project, workload) (%s * on (instance_namespace, instance_name) group_left (workload) topk by (instance_namespace, instance_name) (1, kraftlet_stuck_instance_info{cluster=%q}) or on (instance_namespace, instance_name) %s)" $each (or $labels.cluster "") $each -}}
              {{- with query (printf "topk(3, %s)" $owners) }} Affected:
                {{- range $i, $owner := sortByLabel "project" (sortByLabel "workload" .) }}{{ if $i }};{{ end }} project {{ label "project" $owner | reReplaceAll "\\pC" " " }}
                  {{- with label "workload" $owner }}, workload {{ . | reReplaceAll "\\pC" " " }}{{ end }}
                {{- end }}{{ if query (printf "count(%s) > 3" $owners) }}; and others{{ end }}.
              {{- end -}}
              {{- with query (printf "bottomk(1, time() - max by (change) (kraftlet_stuck_instances_change_timestamp_seconds%s unless ignoring (resource, runtime, cause, change) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300))" $for) -}}
                {{ " " }}Check this first, though it may be a coincidence: {{ value (first .) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} ago, {{ label "change" (first .) | reReplaceAll "\\pC" " " }}.
              {{- end -}}
              {{ " " }}Next, in that cluster: kraftlet-exporter explain
              {{- with sortByLabel "instance_name" (query (printf "topk(3, %s)" $instances)) }} {{ label "instance_namespace" (first .) }}/{{ label "instance_name" (first .) }}{{ end -}}
            {{- else -}}
              {{ $cluster }} had {{ $labels.runtime }} instances stuck on {{ $cause }} when it was last seen.
              {{- $doubt := value (first (query (printf "max(cluster:kraftlet_exporter:doubt{cluster=%q}) or vector(4)" (or $labels.cluster "")))) -}}
              {{- if eq $doubt 4.0 }} No exporter there has fresh data, so this page holds until one does.
              {{- else if eq $doubt 3.0 }} Its exporter cannot read Instances, so this page holds.
              {{- else }} This page holds until its exporter confirms that they are no longer stuck.
              {{- end }} Next, in that cluster: kraftlet-exporter explain
            {{- end -}}
          runbook_url: http://localhost:8080/runbooks/KraftletOutage.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletRuntimeMissing
        # Waiting cannot fix this, so the threshold only leaves time for a first node to join.
        expr: |-
          max by (cluster, region, runtime) (
              cluster_runtime_cause:kraftlet_wait_seconds:held{scope="instance", cause="runtime_missing"}
            and on (cluster, region, runtime) ALERTS{alertname="KraftletRuntimeMissing", alertstate="firing"}
            or
              cluster_runtime_cause:kraftlet_wait_seconds:max{scope="instance", cause="runtime_missing"}
          ) > 300
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Instances are waiting in a cluster that has no node of their runtime.
          description: &diagnosis |-
            {{- $cause := or $labels.cause "runtime_missing" }}{{ $fault := "platform" -}}
            {{- $cluster := or $labels.cluster "This cluster" -}}
            {{- $in := printf "cluster=%q, runtime=%q" (or $labels.cluster "") (or $labels.runtime "") -}}
            {{- $for := printf "{%s, cause=%q}" $in $cause -}}
            {{- $of := printf "{%s, cause=%q, fault=%q}" $in $cause $fault -}}
            {{- $ifFresh := "unless ignoring (resource, runtime, state, cause, fault, project, instance_namespace, instance_name, detail, autoscaler, culprit_namespace, culprit_kind, culprit_name, culprit_cause) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300" -}}
            {{- $each := printf "((kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) %s)" $of $of $ifFresh -}}

            {{- with $oldest := query (printf "max by (state) (kraftlet_stuck_instances_max_duration_seconds%s %s)" $of $ifFresh) -}}
              {{- $stranded := eq (label "state" (first $oldest)) "stranded" -}}
              {{- if eq $cause "runtime_missing" -}}
                {{ $cluster }} has no {{ if eq (or $labels.runtime "") "unikraft" }}kraftlet{{ else }}{{ $labels.runtime }}{{ end }} node
              {{- else if $stranded -}}
                {{ $cluster }} has stranded {{ $labels.runtime }} instances: {{ $cause }}
              {{- else -}}
                {{ $cluster }} cannot place {{ $labels.runtime }} instances: {{ $cause }}
              {{- end -}}
              {{- $details := query (printf "sort_desc(topk(3, max by (detail) %s))" $each) -}}
              {{- with $details -}}
                {{- if label "detail" (first .) }} ({{ label "detail" (first .) | reReplaceAll "\\pC" " " }}{{ if gt (len .) 1 }} and others{{ end }}){{ end -}}
              {{- end -}}
              {{- $count := value (first (query (printf "max(kraftlet_stuck_instances%s %s) or vector(1)" $of $ifFresh))) -}}
              {{- $instances := printf "max by (instance_namespace, instance_name) %s" $each -}}
              ; {{ printf "%.0f" $count }} instance{{ if ne $count 1.0 }}s{{ end -}}
              {{- with query (printf "count(group by (project) %s)" $each) -}}
                {{- $projects := value (first .) -}}
                {{- $listed := value (first (query (printf "count(%s) or vector(0)" $instances))) }} in {{ if lt $listed $count }}at least {{ end }}
                {{- printf "%.0f" $projects }} project{{ if ne $projects 1.0 }}s{{ end -}}
              {{- end }} {{ if eq $count 1.0 }}is{{ else }}are{{ end }} {{ if $stranded }}stuck{{ else }}waiting{{ end -}}
              , the oldest for {{ value (first $oldest) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}.
              {{- if query (printf "vector(%f) > 2 * %f" $value (value (first $oldest))) -}}
                {{ " " }}A wait of {{ $value | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} was seen, so this page holds in case its clock was set back.
              {{- end -}}
              {{- if eq $fault "platform" -}}
                {{- range sortByLabel "autoscaler" (query (printf "group by (autoscaler) (kraftlet_stuck_instances_autoscaler%s %s)" $for $ifFresh)) -}}
                  {{- $verdict := label "autoscaler" . }} The autoscaler
                  {{- if eq $verdict "scaling" }} is adding a node.
                  {{- else if eq $verdict "failed" }} tried to add a node, and failed.
                  {{- else }} will not add a node.{{ end -}}
                {{- end -}}
                {{- range sortByLabel "culprit_name" (query (printf "topk(3, max by (culprit_kind, culprit_namespace, culprit_name, culprit_cause) (kraftlet_stuck_instances_caused_by%s %s))" $for $ifFresh)) -}}
                  {{ " " }}Caused by {{ printf "%s %s/%s" (label "culprit_kind" .) (label "culprit_namespace" .) (label "culprit_name" .) | reReplaceAll " /|\\pC" " " }}
                  {{- with label "culprit_cause" . }} ({{ . }}){{ end }}.
                {{- end -}}
              {{- end -}}
              {{- $owners := printf "max by (project, workload) (%s * on (instance_namespace, instance_name) group_left (workload) topk by (instance_namespace, instance_name) (1, kraftlet_stuck_instance_info{cluster=%q}) or on (instance_namespace, instance_name) %s)" $each (or $labels.cluster "") $each -}}
              {{- with query (printf "topk(3, %s)" $owners) }} Affected:
                {{- range $i, $owner := sortByLabel "project" (sortByLabel "workload" .) }}{{ if $i }};{{ end }} project {{ label "project" $owner | reReplaceAll "\\pC" " " }}
                  {{- with label "workload" $owner }}, workload {{ . | reReplaceAll "\\pC" " " }}{{ end }}
                {{- end }}{{ if query (printf "count(%s) > 3" $owners) }}; and others{{ end }}.
              {{- end -}}
              {{- with query (printf "bottomk(1, time() - max by (change) (kraftlet_stuck_instances_change_timestamp_seconds%s unless ignoring (resource, runtime, cause, change) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300))" $for) -}}
                {{ " " }}Check this first, though it may be a coincidence: {{ value (first .) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} ago, {{ label "change" (first .) | reReplaceAll "\\pC" " " }}.
              {{- end -}}
              {{ " " }}Next, in that cluster: kraftlet-exporter explain
              {{- with sortByLabel "instance_name" (query (printf "topk(3, %s)" $instances)) }} {{ label "instance_namespace" (first .) }}/{{ label "instance_name" (first .) }}{{ end -}}
            {{- else -}}
              {{ $cluster }} had {{ $labels.runtime }} instances stuck on {{ $cause }} when it was last seen.
              {{- $doubt := value (first (query (printf "max(cluster:kraftlet_exporter:doubt{cluster=%q}) or vector(4)" (or $labels.cluster "")))) -}}
              {{- if eq $doubt 4.0 }} No exporter there has fresh data, so this page holds until one does.
              {{- else if eq $doubt 3.0 }} Its exporter cannot read Instances, so this page holds.
              {{- else }} This page holds until its exporter confirms that they are no longer stuck.
              {{- end }} Next, in that cluster: kraftlet-exporter explain
            {{- end -}}
          runbook_url: http://localhost:8080/runbooks/KraftletRuntimeMissing.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletInstancesUnschedulable
        # 15m is long enough for an autoscaler to add a node, or for a drained one to come back.
        expr: |-
          max by (cluster, region, runtime, cause) (
              cluster_runtime_cause:kraftlet_wait_seconds:held{scope="instance", state="unschedulable", cause!="runtime_missing"}
            and on (cluster, region, runtime, cause) ALERTS{alertname="KraftletInstancesUnschedulable", alertstate="firing"}
            or
              cluster_runtime_cause:kraftlet_wait_seconds:max{scope="instance", state="unschedulable", cause!="runtime_missing"}
          ) > 900
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Instances cannot be placed on any node, through a fault of the platform.
          description: *diagnosis
          runbook_url: http://localhost:8080/runbooks/KraftletInstancesUnschedulable.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletInstancesStranded
        expr: |-
          max by (cluster, region, runtime, cause) (
              cluster_runtime_cause:kraftlet_wait_seconds:held{scope="instance", state="stranded"}
            and on (cluster, region, runtime, cause) ALERTS{alertname="KraftletInstancesStranded", alertstate="firing"}
            or
              cluster_runtime_cause:kraftlet_wait_seconds:max{scope="instance", state="stranded"}
          ) > 900
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Instances have a node and are not running or not leaving, through a fault of the platform.
          description: *diagnosis
          runbook_url: http://localhost:8080/runbooks/KraftletInstancesStranded.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletInstancesUnexplained
        # It stands below KraftletInstancesStuck, to give way in the evaluation in which that fires for the same cause.
        expr: |-
          max by (cluster, region, runtime, cause) (
              cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max{fault="unknown"}
            unless on (cluster, region, runtime, cause)
              (cluster_runtime_cause:kraftlet_wait_seconds:held{scope="shared"} and on (cluster, region, runtime) ALERTS{alertname="KraftletInstancesStuck", alertstate="firing"})
          ) > 900
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: Instances are stuck, and nothing shows whether the platform or their owner must act.
          description: |-
            {{- $cause := or $labels.cause "runtime_missing" }}{{ $fault := "unknown" -}}
            Nothing shows whose fault this is:{{ " " -}}
            {{- $cluster := or $labels.cluster "This cluster" -}}
            {{- $in := printf "cluster=%q, runtime=%q" (or $labels.cluster "") (or $labels.runtime "") -}}
            {{- $for := printf "{%s, cause=%q}" $in $cause -}}
            {{- $of := printf "{%s, cause=%q, fault=%q}" $in $cause $fault -}}
            {{- $ifFresh := "unless ignoring (resource, runtime, state, cause, fault, project, instance_namespace, instance_name, detail, autoscaler, culprit_namespace, culprit_kind, culprit_name, culprit_cause) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300" -}}
            {{- $each := printf "((kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) %s)" $of $of $ifFresh -}}

            {{- with $oldest := query (printf "max by (state) (kraftlet_stuck_instances_max_duration_seconds%s %s)" $of $ifFresh) -}}
              {{- $stranded := eq (label "state" (first $oldest)) "stranded" -}}
              {{- if eq $cause "runtime_missing" -}}
                {{ $cluster }} has no {{ if eq (or $labels.runtime "") "unikraft" }}kraftlet{{ else }}{{ $labels.runtime }}{{ end }} node
              {{- else if $stranded -}}
                {{ $cluster }} has stranded {{ $labels.runtime }} instances: {{ $cause }}
              {{- else -}}
                {{ $cluster }} cannot place {{ $labels.runtime }} instances: {{ $cause }}
              {{- end -}}
              {{- $details := query (printf "sort_desc(topk(3, max by (detail) %s))" $each) -}}
              {{- with $details -}}
                {{- if label "detail" (first .) }} ({{ label "detail" (first .) | reReplaceAll "\\pC" " " }}{{ if gt (len .) 1 }} and others{{ end }}){{ end -}}
              {{- end -}}
              {{- $count := value (first (query (printf "max(kraftlet_stuck_instances%s %s) or vector(1)" $of $ifFresh))) -}}
              {{- $instances := printf "max by (instance_namespace, instance_name) %s" $each -}}
              ; {{ printf "%.0f" $count }} instance{{ if ne $count 1.0 }}s{{ end -}}
              {{- with query (printf "count(group by (project) %s)" $each) -}}
                {{- $projects := value (first .) -}}
                {{- $listed := value (first (query (printf "count(%s) or vector(0)" $instances))) }} in {{ if lt $listed $count }}at least {{ end }}
                {{- printf "%.0f" $projects }} project{{ if ne $projects 1.0 }}s{{ end -}}
              {{- end }} {{ if eq $count 1.0 }}is{{ else }}are{{ end }} {{ if $stranded }}stuck{{ else }}waiting{{ end -}}
              , the oldest for {{ value (first $oldest) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}.
              {{- if query (printf "vector(%f) > 2 * %f" $value (value (first $oldest))) -}}
                {{ " " }}A wait of {{ $value | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} was seen, so this page holds in case its clock was set back.
              {{- end -}}
              {{- if eq $fault "platform" -}}
                {{- range sortByLabel "autoscaler" (query (printf "group by (autoscaler) (kraftlet_stuck_instances_autoscaler%s %s)" $for $ifFresh)) -}}
                  {{- $verdict := label "autoscaler" . }} The autoscaler
                  {{- if eq $verdict "scaling" }} is adding a node.
                  {{- else if eq $verdict "failed" }} tried to add a node, and failed.
                  {{- else }} will not add a node.{{ end -}}
                {{- end -}}
                {{- range sortByLabel "culprit_name" (query (printf "topk(3, max by (culprit_kind, culprit_namespace, culprit_name, culprit_cause) (kraftlet_stuck_instances_caused_by%s %s))" $for $ifFresh)) -}}
                  {{ " " }}Caused by {{ printf "%s %s/%s" (label "culprit_kind" .) (label "culprit_namespace" .) (label "culprit_name" .) | reReplaceAll " /|\\pC" " " }}
                  {{- with label "culprit_cause" . }} ({{ . }}){{ end }}.
                {{- end -}}
              {{- end -}}
              {{- $owners := printf "max by (project, workload) (%s * on (instance_namespace, instance_name) group_left (workload) topk by (instance_namespace, instance_name) (1, kraftlet_stuck_instance_info{cluster=%q}) or on (instance_namespace, instance_name) %s)" $each (or $labels.cluster "") $each -}}
              {{- with query (printf "topk(3, %s)" $owners) }} Affected:
                {{- range $i, $owner := sortByLabel "project" (sortByLabel "workload" .) }}{{ if $i }};{{ end }} project {{ label "project" $owner | reReplaceAll "\\pC" " " }}
                  {{- with label "workload" $owner }}, workload {{ . | reReplaceAll "\\pC" " " }}{{ end }}
                {{- end }}{{ if query (printf "count(%s) > 3" $owners) }}; and others{{ end }}.
              {{- end -}}
              {{- with query (printf "bottomk(1, time() - max by (change) (kraftlet_stuck_instances_change_timestamp_seconds%s unless ignoring (resource, runtime, cause, change) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300))" $for) -}}
                {{ " " }}Check this first, though it may be a coincidence: {{ value (first .) | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }} ago, {{ label "change" (first .) | reReplaceAll "\\pC" " " }}.
              {{- end -}}
              {{ " " }}Next, in that cluster: kraftlet-exporter explain
              {{- with sortByLabel "instance_name" (query (printf "topk(3, %s)" $instances)) }} {{ label "instance_namespace" (first .) }}/{{ label "instance_name" (first .) }}{{ end -}}
            {{- else -}}
              {{ $cluster }} had {{ $labels.runtime }} instances stuck on {{ $cause }} when it was last seen.
              {{- $doubt := value (first (query (printf "max(cluster:kraftlet_exporter:doubt{cluster=%q}) or vector(4)" (or $labels.cluster "")))) -}}
              {{- if eq $doubt 4.0 }} No exporter there has fresh data, so this page holds until one does.
              {{- else if eq $doubt 3.0 }} Its exporter cannot read Instances, so this page holds.
              {{- else }} This page holds until its exporter confirms that they are no longer stuck.
              {{- end }} Next, in that cluster: kraftlet-exporter explain
            {{- end -}}
          runbook_url: http://localhost:8080/runbooks/KraftletInstancesUnexplained.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      # An exporter that keeps dying just after it has synced is never fresh for long enough to start a page.
      - record: cluster:kraftlet_exporter:keeps_dying
        expr: |-
          group by (cluster, region) (
              resets(max by (cluster, region) (cluster:kraftlet_exporter:fresh or 0 * last_over_time(cluster:kraftlet_exporter:fresh[10m]))[20m:30s]) >= 3
            and
              avg_over_time(max by (cluster, region) (cluster:kraftlet_exporter:fresh or 0 * last_over_time(cluster:kraftlet_exporter:fresh[10m]))[10m:30s]) < 0.5
            and on (cluster, region)
              last_over_time(cluster:kraftlet_exporter:fresh[10m])
          )

      # No replica has read the Instances for 10m. With the page's `for`, that makes 15m.
      - record: cluster:kraftlet_exporter:without_instances
        expr: |-
          group by (cluster, region) (
              last_over_time(cluster:kraftlet_exporter:fresh[10m])
            and on (cluster) min_over_time(cluster:kraftlet_exporter:doubt[10m]) == 3
            and on (cluster) cluster:kraftlet_exporter:doubt offset 10m >= 3
          )

      - alert: KraftletExporterBlind
        # 1. The last exporter seen was not fresh. 10m outlasts the kubelet's longest back-off, so a crash loop is one page.
        # 2. The clock starts as a fresh exporter goes. If nothing comes back this ends short of `for`, and
        #    KraftletClusterSilent is the one page.
        expr: |-
          max by (cluster, region) (
              last_over_time(cluster:kraftlet_exporter:fresh[10m]) == 0
            or
              last_over_time(cluster:kraftlet_exporter:fresh[4m]) unless cluster:kraftlet_exporter:fresh
            or
              cluster:kraftlet_exporter:keeps_dying
            or
              cluster:kraftlet_exporter:without_instances
          )
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The exporter cannot see its cluster, so stuck instances there would go unnoticed.
          description: |-
            {{- if query (printf "cluster:kraftlet_exporter:doubt{cluster=%q} == 3" (or $labels.cluster "")) -}}
              {{ or $labels.cluster "This cluster" }} is only half watched: its exporter cannot read Instances
              {{- with query (printf "kraftlet_exporter_source{cluster=%q, resource='instances'}" (or $labels.cluster "")) }} ({{ label "state" (first .) }}){{ end -}}
              . One that gets no pod goes unnoticed, as when the provider is down.
            {{- else -}}
              {{ or $labels.cluster "This cluster" }} is not being watched:
              {{- with query (printf "group by (resource, state) (kraftlet_exporter_source{cluster=%q, resource=~'nodes|pods|namespaces', state!='live'})" (or $labels.cluster "")) }} its exporter has no fresh data (
                {{- range $i, $source := sortByLabel "resource" . }}{{ if $i }}, {{ end }}{{ label "resource" $source }} {{ label "state" $source }}{{ end }})
              {{- else }} its exporter is not staying up with fresh data
              {{- end }}. No instance page can start there.
            {{- end }} Next, in that cluster: kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
          runbook_url: http://localhost:8080/runbooks/KraftletExporterBlind.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletClusterSilent
        # 2m with no sample and `for` make 10m, with or without staleness markers. The 5s keeps a sample off the
        # edge of the range, which Prometheus 2 counts and Prometheus 3 does not.
        # 1. An expected cluster is gone while others report. Only the fleet's page may be without a cluster, since it mutes the rest.
        # 2. When the rest go too, a page that is already firing holds until the fleet's page replaces it.
        # 3. No exporter is left: the fault is in the collection, and it is one page.
        expr: |-
          group by (cluster, region) (
              label_replace(
                cluster:kraftlet_exporter:expected unless on (cluster) last_over_time(kraftlet_exporter_build_info[2m5s]),
                "cluster", "unlabelled", "cluster", ""
              )
            and on () last_over_time(kraftlet_exporter_build_info[2m5s])
          )
          or
          group by (cluster, region) (
              ALERTS{alertname="KraftletClusterSilent", alertstate="firing"}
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
            {{- if eq (or $labels.cluster "") "unlabelled" -}}
              The exporter whose series have no cluster label has stopped reporting. No instance page can start in its cluster. Next, in that cluster:
            {{- else if $labels.cluster -}}
              {{ $labels.cluster }} is not being watched: no exporter reports from it. No instance page can start there. Next, in that cluster:
            {{- else -}}
              No cluster is being watched: no exporter reports from anywhere. No instance page can start. Check that metrics still arrive. Next, in any cluster:
            {{- end }} kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
          runbook_url: http://localhost:8080/runbooks/KraftletClusterSilent.md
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
              {{- range $i, $nodes := sortByLabel "state" . }}{{ if $i }}, {{ end }}{{ printf "%.0f" (value $nodes) }} {{ label "state" $nodes | reReplaceAll "^usable$" "tainted" }}{{ end }})
            {{- end }}. New {{ $labels.runtime }} instances cannot start there. Next, in that cluster: kubectl get nodes
          runbook_url: http://localhost:8080/runbooks/KraftletRuntimeLost.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

  - name: kraftlet.warnings
    rules:
      # The clusters that have room, and for how many more instances of each size.
      - record: cluster_runtime_size:kraftlet_runtime_headroom_instances:room
        expr: |-
          min by (cluster, region, runtime, size) (
              kraftlet_runtime_headroom_instances
            unless ignoring (resource, runtime, size)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          ) > 0
          unless on (cluster, region, runtime) cluster_runtime:kraftlet_runtime_serving:max == 0

      - alert: KraftletAdvertisedNotServing
        # The hub's exporter says what is offered, and the member's own whether it can be had.
        expr: |-
          group by (cluster, region, runtime) (
              cluster_runtime:kraftlet_runtime_serving:max == 0
            and on (cluster, runtime)
              label_replace((
                  kraftlet_runtime_advertised
                unless ignoring (resource, member, runtime)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              ), "cluster", "$1", "member", "(.*)")
          )
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A cluster is offered to consumers for a runtime that cannot start there.
          description: >-
            The hub advertises {{ $labels.runtime }} in {{ or $labels.cluster "this cluster" }}, where no such instance could start. Mend the runtime, or
            stop advertising it. Next, in that cluster: kraftlet-exporter explain
          runbook_url: http://localhost:8080/runbooks/KraftletAdvertisedNotServing.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      # For dashboards and rules of your own: the longest wait for each platform cause, also while nobody can confirm it.
      - record: cluster_runtime_cause:kraftlet_stuck_instances_held_duration_seconds:max
        expr: |-
          max by (cluster, region, runtime, state, cause) (cluster_runtime_cause:kraftlet_wait_seconds:max{scope="instance"} or cluster_runtime_cause:kraftlet_wait_seconds:held{scope="instance"})

      # The same for whether a finding that is gone can be taken as fixed. 0: yes. 1: not yet. 2: Instances cannot be read.
      - record: cluster_runtime:kraftlet_exporter:doubt
        expr: |-
          max by (cluster, region, runtime) (
            0 * cluster_runtime:kraftlet_runtime_available:max + on (cluster) group_left () clamp_min(cluster:kraftlet_exporter:doubt - 1, 0)
          )

      # 1 for a runtime node that is not Ready or has no capacity, else 0.
      - record: cluster_node:kraftlet_node_unusable:max
        expr: |-
          max by (cluster, region, runtime, node_name) (
              (kraftlet_node_info{state=~"not_ready|no_capacity"} or 0 * kraftlet_node_info)
            unless ignoring (resource, runtime, node_name, state)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )

      - alert: KraftletNodeUnusable
        # Cordoned nodes are left out: somebody meant that. The value picks the text: 3 flapping, 2 not Ready, 1 no capacity.
        expr: |-
          max by (cluster, region, runtime, node_name) (
              3 * (max_over_time(cluster_node:kraftlet_node_unusable:max[8m]) == 1)
            and changes(cluster_node:kraftlet_node_unusable:max[30m]) >= 3
            or
              (
                  (2 * kraftlet_node_info{state="not_ready"} or kraftlet_node_info{state="no_capacity"})
                unless ignoring (resource, runtime, node_name, state)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
          )
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: A runtime node cannot take instances.
          description: |-
            {{ $labels.node_name }} in {{ or $labels.cluster "this cluster" }}
            {{- if eq $value 3.0 }} keeps going out of service and coming back (flapping)
            {{- else }}{{ if eq $value 2.0 }} is not Ready (not_ready){{ else }} advertises no capacity (no_capacity){{ end -}}
            , so it can take no {{ $labels.runtime }} instance
            {{- end }}. Next, in that cluster: kubectl describe node {{ $labels.node_name }}
          runbook_url: http://localhost:8080/runbooks/KraftletNodeUnusable.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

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
          runbook_url: http://localhost:8080/runbooks/KraftletRuntimeNearlyFull.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletRuntimeFull
        expr: |-
          (
              max by (cluster, region, runtime) (
                  kraftlet_runtime_headroom_instances
                unless ignoring (resource, runtime, size)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            and
              max by (cluster, region, runtime) (
                  kraftlet_nodes
                unless ignoring (resource, runtime, state)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              ) > 0
          ) < 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A runtime has nodes, and no room for another instance of any size.
          description: >-
            {{ or $labels.cluster "This cluster" }} has room for {{ if eq $value 0.0 }}no{{ else }}only {{ printf "%.0f" $value }}{{ end }} more
            {{ $labels.runtime }} instances. Add a node, or place new instances elsewhere. To see which clusters have room:
            kraftlet-exporter fleet --all-contexts
          runbook_url: http://localhost:8080/runbooks/KraftletRuntimeFull.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletRuntimeOvercommitted
        expr: |-
          max by (cluster, region, runtime, resource) (
              kraftlet_runtime_committed_ratio
            unless ignoring (resource, runtime)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          ) > 2
        for: 30m
        labels:
          severity: info
        annotations:
          summary: The limits of a runtime's pods far exceed what its nodes have.
          description: >-
            {{ or $labels.cluster "This cluster" }} has promised {{ humanizePercentage $value }} of the {{ $labels.resource }} on its
            usable {{ $labels.runtime }} nodes. The scheduler does not count limits, and will go on placing instances there.
          runbook_url: http://localhost:8080/runbooks/KraftletRuntimeOvercommitted.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletPlatformWorkloadFailing
        # Only a problem's series has a workload's fault. KraftletWorkloadStuck has the causes that are left out here.
        expr: |-
          max by (cluster, region, cause) (
              (
                  kraftlet_problem_duration_seconds{subject="workload", fault="platform", state="stranded", cause!~"node_lost|stray_on_virtual_node"}
                or
                  kraftlet_problem_duration_seconds{subject="workload", fault="platform", cause=~"pod_refused|controller_silent"}
              )
            unless ignoring (resource, subject, runtime, state, cause, fault, detail)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          ) > 900
        labels:
          severity: warning
        annotations:
          summary: A workload does not run, or is refused its pods, through a fault of the platform.
          description: |-
            {{- $details := query (printf "sort_desc(topk(3, max by (detail) (kraftlet_problem_duration_seconds{cluster=%q, cause=%q, subject='workload', fault='platform'} unless ignoring (resource, subject, runtime, state, cause, fault, detail) kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= 300)))" (or $labels.cluster "") (or $labels.cause "")) -}}
            {{ or $labels.cluster "This cluster" }} has workloads that fail through the platform's fault: {{ $labels.cause }}
            {{- with $details -}}
              {{- if label "detail" (first .) }} ({{ label "detail" (first .) | reReplaceAll "\\pC" " " }}{{ if gt (len .) 1 }} and others{{ end }}){{ end -}}
            {{- end -}}
            ; the oldest for {{ $value | humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1" }}. Next, in that cluster: kraftlet-exporter explain
          runbook_url: http://localhost:8080/runbooks/KraftletPlatformWorkloadFailing.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletSourceUnreadable
        # `absent` is no fault: many clusters have no Instance resource.
        expr: |-
          group by (cluster, region, resource) (
              (
                  kraftlet_exporter_source{resource=~"instances|persistentvolumeclaims|persistentvolumes|storageclasses", state=~"forbidden|stale"}
                unless ignoring (resource, state)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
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
          runbook_url: http://localhost:8080/runbooks/KraftletSourceUnreadable.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletEvidenceLimited
        expr: |-
          group by (cluster, region) (
              (
                  kraftlet_exporter_source{resource!~"nodes|pods|namespaces|instances|persistentvolumeclaims|persistentvolumes|storageclasses", state=~"forbidden|stale"}
                unless ignoring (resource, state)
                  kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
              )
            and ignoring (resource, state, runtime)
              kraftlet_runtime_available
          )
        for: 15m
        labels:
          severity: info
        annotations:
          summary: The exporter cannot read a source of evidence, so some findings are vaguer or missing.
          description: |-
            The exporter in {{ or $labels.cluster "this cluster" }} cannot read
            {{- range $i, $source := sortByLabel "resource" (query (printf "group by (resource) (kraftlet_exporter_source{cluster=%q, resource!~'nodes|pods|namespaces|instances|persistentvolumeclaims|persistentvolumes|storageclasses', state=~'forbidden|stale'})" (or $labels.cluster ""))) }}
              {{- if $i }},{{ end }} {{ label "resource" $source }}
            {{- else }} some sources
            {{- end }}. Each finding notes what it lacks. After an upgrade, check that the ClusterRole was upgraded too.
          runbook_url: http://localhost:8080/runbooks/KraftletEvidenceLimited.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletTenantFaultsWidespread
        # One project with a bad image made a typo. Three at once point to something that they share.
        # A broken registry or quota meets each project as it next deploys, so those causes count whenever they began.
        # Some tenant is always crash-looping, so the others count only when they began together.
        expr: |-
          max by (cluster, region, cause) (
              count by (cluster, region, cause) (
                group by (cluster, region, cause, project) ((
                    (
                        kraftlet_instance_fault_duration_seconds{fault="tenant", cause=~"quota_exceeded|missing_reference|bad_image_or_config"}
                      or
                        kraftlet_instance_unschedulable_duration_seconds{fault="tenant", cause=~"quota_exceeded|missing_reference|bad_image_or_config"}
                      or
                        kraftlet_instance_stranded_duration_seconds{fault="tenant", cause=~"quota_exceeded|missing_reference|bad_image_or_config"}
                    )
                  unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                    kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                ) > 900)
              )
            or
              count by (cluster, region, cause, began) (
                  count_values by (cluster, region, cause, project) (
                    "began",
                    0 + floor(0 + (
                      time() - ((
                          (
                              kraftlet_instance_fault_duration_seconds{fault="tenant", cause!~"quota_exceeded|missing_reference|bad_image_or_config"}
                            or
                              kraftlet_instance_unschedulable_duration_seconds{fault="tenant", cause!~"quota_exceeded|missing_reference|bad_image_or_config"}
                            or
                              kraftlet_instance_stranded_duration_seconds{fault="tenant", cause!~"quota_exceeded|missing_reference|bad_image_or_config"}
                          )
                        unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                          kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                      ) > 900)
                    ) / (2 * 900))
                  )
                or
                  count_values by (cluster, region, cause, project) (
                    "began",
                    0.5 + floor(0.5 + (
                      time() - ((
                          (
                              kraftlet_instance_fault_duration_seconds{fault="tenant", cause!~"quota_exceeded|missing_reference|bad_image_or_config"}
                            or
                              kraftlet_instance_unschedulable_duration_seconds{fault="tenant", cause!~"quota_exceeded|missing_reference|bad_image_or_config"}
                            or
                              kraftlet_instance_stranded_duration_seconds{fault="tenant", cause!~"quota_exceeded|missing_reference|bad_image_or_config"}
                          )
                        unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                          kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                      ) > 900)
                    ) / (2 * 900))
                  )
              )
          ) >= 3
        labels:
          severity: warning
        annotations:
          summary: Several projects have the same tenant fault, which may be the platform's after all.
          description: >-
            {{ or $labels.cluster "This cluster" }} has {{ printf "%.0f" $value }} projects with instances stuck on
            {{ $labels.cause }}. Look for something that they share. Next, in that cluster: kraftlet-exporter explain
          runbook_url: http://localhost:8080/runbooks/KraftletTenantFaultsWidespread.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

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
          runbook_url: http://localhost:8080/runbooks/KraftletVirtualCapacityInflated.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

  # Each sample of these recordings is one minute's growth, so the interval must stay at 1m.
  - name: kraftlet.starts
    interval: 1m
    rules:
      # Replicas see the same starts, each at its own scrape, so their growth is averaged. A gap in the scrapes of every
      # replica is made up afterwards.
      - record: cluster_runtime_result:kraftlet_instance_starts:increase1m
        expr: |-
          avg by (cluster, region, runtime, result) (
              (
                  (kraftlet_instance_starts_total - kraftlet_instance_starts_total offset 1m) >= 0
                or
                  kraftlet_instance_starts_total < kraftlet_instance_starts_total offset 1m
              )
            unless ignoring (resource, runtime, result)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )
          or
          avg by (cluster, region, runtime, result) ((kraftlet_instance_starts_total - last_over_time(kraftlet_instance_starts_total[15m] offset 1m)) >= 0)

      - record: cluster_runtime_le:kraftlet_instance_start_duration_seconds_bucket:increase1m
        expr: |-
          avg by (cluster, region, runtime, le) (
              (
                  (kraftlet_instance_start_duration_seconds_bucket - kraftlet_instance_start_duration_seconds_bucket offset 1m) >= 0
                or
                  kraftlet_instance_start_duration_seconds_bucket < kraftlet_instance_start_duration_seconds_bucket offset 1m
              )
            unless ignoring (resource, runtime, le)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )
          or
          avg by (cluster, region, runtime, le) ((kraftlet_instance_start_duration_seconds_bucket - last_over_time(kraftlet_instance_start_duration_seconds_bucket[15m] offset 1m)) >= 0)

      - record: cluster_runtime:kraftlet_wanted_instance_seconds:increase1m
        expr: |-
          avg by (cluster, region, runtime) (
              (
                  (kraftlet_wanted_instance_seconds_total - kraftlet_wanted_instance_seconds_total offset 1m) >= 0
                or
                  kraftlet_wanted_instance_seconds_total < kraftlet_wanted_instance_seconds_total offset 1m
              )
            unless ignoring (resource, runtime)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )
          or
          avg by (cluster, region, runtime) ((kraftlet_wanted_instance_seconds_total - last_over_time(kraftlet_wanted_instance_seconds_total[15m] offset 1m)) >= 0)

      # A cause has no series until its first loss, all of which is new.
      - record: cluster_runtime_cause:kraftlet_stuck_instance_seconds:increase1m
        expr: |-
          avg by (cluster, region, runtime, cause, fault) (
              (
                  (kraftlet_stuck_instance_seconds_total - kraftlet_stuck_instance_seconds_total offset 1m) >= 0
                or
                  kraftlet_stuck_instance_seconds_total < kraftlet_stuck_instance_seconds_total offset 1m
              )
            unless ignoring (resource, runtime, cause, fault)
              kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
          )
          or
          avg by (cluster, region, runtime, cause, fault) ((kraftlet_stuck_instance_seconds_total - last_over_time(kraftlet_stuck_instance_seconds_total[15m] offset 1m)) >= 0)
          or
          avg by (cluster, region, runtime, cause, fault) (
              kraftlet_stuck_instance_seconds_total
            unless kraftlet_stuck_instance_seconds_total offset 1m
            and ignoring (cause, fault) kraftlet_wanted_instance_seconds_total offset 1m
          )

      - alert: KraftletStartBudgetBurn
        # The long window shows that the burn matters, and the short one that it goes on. The value is the late starts of
        # the longer window that burns.
        expr: |-
          (
              sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[6h:1m]))
            and sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[6h:1m]))
              / sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result=~"late|on_time"}[6h:1m])) > 6 * (1 - 0.99)
            and sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[30m:1m]))
              / sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result=~"late|on_time"}[30m:1m])) > 6 * (1 - 0.99)
            or
              sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[1h:1m]))
            and sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[1h:1m]))
              / sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result=~"late|on_time"}[1h:1m])) > 14.4 * (1 - 0.99)
            and sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result="late"}[5m:1m]))
              / sum by (cluster, region, runtime) (sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m{result=~"late|on_time"}[5m:1m])) > 14.4 * (1 - 0.99)
          ) >= 5
        labels:
          severity: warning
        annotations:
          summary: Instances start late so often that the start objective's budget will run out.
          description: >-
            {{ or $labels.cluster "This cluster" }} has had {{ printf "%.0f" $value }} late starts of {{ $labels.runtime }} instances in the
            last hours, and is using up the budget of its start objective too fast. Next, in that cluster: kraftlet-exporter explain
          runbook_url: http://localhost:8080/runbooks/KraftletStartBudgetBurn.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

  # These are per subject, and an alert costs CPU whatever it says. So only the oldest fire, and their texts run no query.
  # They have a group to themselves, so that a flood delays no page.
  - name: kraftlet.findings
    rules:
      - alert: KraftletOwnerNotice
        # It is for the owner, so it has no cluster label.
        expr: |-
          topk by (location) (200, topk by (location, project) (100,
            max by (project, location, workload, cause, fault) (
                (
                    (
                        (1e9 + ((
                            kraftlet_instance_fault_duration_seconds{fault="platform"}
                          or
                            kraftlet_instance_unschedulable_duration_seconds{fault="platform"}
                          or
                            kraftlet_instance_stranded_duration_seconds{fault="platform"}
                        ) > 600) or (
                            kraftlet_instance_fault_duration_seconds
                          or
                            kraftlet_instance_unschedulable_duration_seconds
                          or
                            kraftlet_instance_stranded_duration_seconds
                        ))
                      unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                        kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                    )
                  * on (cluster, instance_namespace, instance_name) group_left (location, workload)
                    topk by (cluster, instance_namespace, instance_name) (1, kraftlet_stuck_instance_info)
                  or on (cluster, instance_namespace, instance_name)
                    (
                        (1e9 + ((
                            kraftlet_instance_fault_duration_seconds{fault="platform"}
                          or
                            kraftlet_instance_unschedulable_duration_seconds{fault="platform"}
                          or
                            kraftlet_instance_stranded_duration_seconds{fault="platform"}
                        ) > 600) or (
                            kraftlet_instance_fault_duration_seconds
                          or
                            kraftlet_instance_unschedulable_duration_seconds
                          or
                            kraftlet_instance_stranded_duration_seconds
                        ))
                      unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                        kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
                    )
                )
              unless on (cluster, region, runtime, instance_namespace, instance_name)
                (
                    (
                        kraftlet_instance_unschedulable_duration_seconds{cause=~"not_starting|not_ready"}
                      or
                        kraftlet_instance_stranded_duration_seconds{cause=~"not_starting|not_ready"}
                    )
                  and on (cluster, region, runtime, instance_namespace, instance_name)
                    (
                        last_over_time(kraftlet_instance_unschedulable_duration_seconds[10m])
                      or
                        last_over_time(kraftlet_instance_stranded_duration_seconds{cause!~"not_starting|not_ready"}[10m])
                    )
                )
            )
          )) % 1e9 > 900
        labels:
          severity: info
        annotations:
          summary: An instance has been stuck for long enough that its owner should be told.
          description: Project {{ $labels.project }} has an instance stuck on {{ $labels.cause }}. Send its owner the consumer_message.
          # The first line of the table that matches. One string is much cheaper to parse than a branch per cause.
          consumer_message: |-
            Project {{ $labels.project }}{{ with $labels.workload }}, workload {{ . }}{{ end }}{{ with $labels.location }}, location {{ . }}{{ end }}
            {{- reReplaceAll (printf "(?s)^.*?\n(?:%s(?:/%s)?|other)(: [^\n]*).*$" (or $labels.cause "") (or $labels.fault "")) "${1}" `
            quota_exceeded/unknown: Your instance is not running, and the reason is not yet known.
            quota_exceeded: Your instance cannot start because your project's quota is used up; free some or ask for more.
            missing_reference/unknown: Your instance is not running, and the reason is not yet known.
            missing_reference/tenant: Your instance cannot start because data that it refers to is missing, not shared with it or too large.
            missing_reference: Your instance cannot start because the platform has not been able to read data that it refers to.
            runtime_missing/unknown: Your instance is not running, and the reason is not yet known.
            runtime_missing: Your instance was placed in a location that cannot run its runtime, which is the platform's fault and not yours.
            scheduling_gated/unknown: Your instance is not running, and the reason is not yet known.
            scheduling_gated/tenant: Your instance cannot start with its present settings, image or quota; check them.
            scheduling_gated: Your instance is waiting for the platform to finish preparing it.
            no_pod/unknown: Your instance is not running, and the reason is not yet known.
            no_pod/tenant: Your instance cannot start; check its image, its configuration and the data that it refers to.
            no_pod: Your instance was accepted, but the platform has not started it.
            scheduler_silent/unknown: Your instance is not running, and the reason is not yet known.
            scheduler_silent: Your instance is waiting for the platform to choose a machine for it.
            no_matching_node/unknown: Your instance is not running, and the reason is not yet known.
            no_matching_node: Your instance needs a kind of machine that this location does not have.
            exceeds_node_size/unknown: Your instance is not running, and the reason is not yet known.
            exceeds_node_size/tenant: Your instance asks for more resources than any machine in this location has; ask for less.
            exceeds_node_size: Your instance needs more resources than any machine in this location offers at present.
            volume/unknown: Your instance is not running, and the reason is not yet known.
            volume/tenant: Your instance cannot be created because it does not meet your project's quota or security policy.
            volume: Your instance is waiting for its storage.
            pod_affinity/unknown: Your instance is not running, and the reason is not yet known.
            pod_affinity: Your instance must run near another workload, and no machine in this location allows that.
            untolerated_taint/unknown: Your instance is not running, and the reason is not yet known.
            untolerated_taint: The machines that could run your instance are not accepting it at present.
            nodes_not_ready/unknown: Your instance is not running, and the reason is not yet known.
            nodes_not_ready: The machines that could run your instance are out of service.
            nodes_cordoned/unknown: Your instance is not running, and the reason is not yet known.
            nodes_cordoned: The machines that could run your instance are closed to new work at present.
            insufficient_capacity/unknown: Your instance is not running, and the reason is not yet known.
            insufficient_capacity: This location has no free capacity for your instance at present.
            host_port_conflict/unknown: Your instance is not running, and the reason is not yet known.
            host_port_conflict: A network port that your instance needs is not free on any suitable machine.
            topology_spread/unknown: Your instance is not running, and the reason is not yet known.
            topology_spread: Your instance cannot be placed in this location while keeping its replicas evenly spread.
            pod_anti_affinity/unknown: Your instance is not running, and the reason is not yet known.
            pod_anti_affinity: Your instance must be kept apart from others, and this location has no machine left that allows that.
            unknown/unknown: Your instance is not running, and the reason is not yet known.
            unknown/tenant: Your instance cannot start; check its image, its configuration and the data that it refers to.
            unknown: Your instance has not been given a machine, and the reason is not yet known.
            node_lost/unknown: Your instance is not running, and the reason is not yet known.
            node_lost: The machine that holds your instance is out of service, so your instance may not be running.
            stray_on_virtual_node/unknown: Your instance is not running, and the reason is not yet known.
            stray_on_virtual_node: Your workload was placed on a machine that cannot run it.
            stuck_terminating: Your instance is taking longer to shut down than it should.
            bad_image_or_config/unknown: Your instance is not running, and the reason is not yet known.
            bad_image_or_config/tenant: Your instance cannot start; check its image, its configuration and its start-up steps.
            bad_image_or_config: Your instance cannot run because of a fault of the platform; you need change nothing.
            not_starting/unknown: Your instance is not running, and the reason is not yet known.
            not_starting/tenant: Your instance cannot start; check its image, its configuration and the data that it refers to.
            not_starting: Your instance has a machine, but has not started on it.
            crash_looping/unknown: Your instance is not running, and the reason is not yet known.
            crash_looping/tenant: Your instance keeps exiting and being restarted; its logs should say why.
            crash_looping: Your instance cannot run because of a fault of the platform; you need change nothing.
            rejected_by_node/unknown: Your instance is not running, and the reason is not yet known.
            rejected_by_node/tenant: Your instance keeps being stopped because it goes over its own limits; raise them, or use less.
            rejected_by_node: The machines that were given your instance have refused to run it.
            pod_refused/unknown: Your instance is not running, and the reason is not yet known.
            pod_refused/tenant: Your instance cannot be created because it does not meet your project's quota or security policy.
            pod_refused: Your instance cannot be created in this location at present.
            device_claim/unknown: Your instance is not running, and the reason is not yet known.
            device_claim: Your instance is waiting for a device that it asked for.
            not_ready/unknown: Your instance is not running, and the reason is not yet known.
            not_ready/tenant: Your instance has started, but is not ready; check its health checks and its logs.
            not_ready: Your instance has started, but the platform has not finished making it ready.
            image_pull_blocked: Your instance cannot start because its image could not be fetched from the registry.
            controller_silent/unknown: Your instance is not running, and the reason is not yet known.
            controller_silent: Your instance was accepted, but the platform has not acted on it.
            no_instance/unknown: Your instance is not running, and the reason is not yet known.
            no_instance/tenant: Your instance cannot start with its present settings, image or quota; check them.
            no_instance: The platform has not created all of your workload's instances in this location.
            other: Your instance is stuck.
            ` }}
          runbook_url: http://localhost:8080/runbooks/KraftletOwnerNotice.md
          dashboard_url: /d/kraftlet-fleet?var-project={{ urlquery (or $labels.project "") }}

      - alert: KraftletWorkloadStuck
        # A gated pod waits by design, as in a batch queue. A refused one may be its tenant's quota.
        expr: |-
          topk by (cluster) (200, topk by (cluster, workload_namespace) (100,
            max by (cluster, region, workload_namespace, workload_kind, workload_name) (
                (
                    kraftlet_workload_stuck_duration_seconds{state="unschedulable", cause!~"scheduling_gated|pod_refused|controller_silent"}
                  or
                    kraftlet_workload_stuck_duration_seconds{cause=~"node_lost|stray_on_virtual_node"}
                )
              unless ignoring (resource, workload_namespace, workload_kind, workload_name, state, cause, detail)
                kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
            )
          )) > 1800
        labels:
          severity: warning
        annotations:
          summary: A workload has pods that cannot run.
          description: >-
            {{ $labels.workload_kind }} {{ $labels.workload_namespace }}/{{ $labels.workload_name }} in
            {{ or $labels.cluster "this cluster" }} has had pods stuck for {{ humanizeDuration $value }}.
            Next, in that cluster: kraftlet-exporter explain {{ $labels.workload_namespace }}
          runbook_url: http://localhost:8080/runbooks/KraftletWorkloadStuck.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}

      - alert: KraftletInstanceStuck
        expr: |-
          topk by (cluster) (200, topk by (cluster, project) (100,
            max by (cluster, region, runtime, project, instance_namespace, instance_name) (
                (1e9 + ((
                    kraftlet_instance_unschedulable_duration_seconds{fault="platform"}
                  or
                    kraftlet_instance_stranded_duration_seconds{fault="platform"}
                ) > 3000) or (
                    kraftlet_instance_unschedulable_duration_seconds
                  or
                    kraftlet_instance_stranded_duration_seconds
                ))
              unless ignoring (resource, runtime, project, instance_namespace, instance_name, cause, fault, detail)
                kraftlet_exporter_data_age_seconds{resource=~"nodes|pods|namespaces"} >= 300
            )
          )) % 1e9 > 3600
        labels:
          severity: info
        annotations:
          summary: An instance has been stuck for long enough that its owner should be told.
          description: >-
            Instance {{ $labels.instance_name }} of project {{ $labels.project }} in {{ or $labels.cluster "this cluster" }} has been stuck for
            {{ humanizeDuration $value }}.
            Next, in that cluster: kraftlet-exporter explain {{ $labels.instance_namespace }}/{{ $labels.instance_name }}
          runbook_url: http://localhost:8080/runbooks/KraftletInstanceStuck.md
          dashboard_url: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}&var-project={{ urlquery (or $labels.project "") }}
