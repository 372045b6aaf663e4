# Pieces of the alerts' annotations, written as those of queries.yaml are.

Cluster: '{{ or $labels.cluster "This cluster" }}'
cluster: '{{ or $labels.cluster "this cluster" }}'
clusterDashboard: /d/kraftlet-cluster?var-cluster={{ urlquery (or $labels.cluster "") }}
explain: 'Next, in that cluster: kraftlet-exporter explain'

# Its two largest units, as in "3d 22h".
roughly: humanizeDuration | reReplaceAll "^(\\S+( [1-9]\\d*[hm])?).*" "$1"
printable: reReplaceAll "\\pC" " "

# The filter for stale replicas, inside the string of a template's query.
ifFresh: >-
  unless ignoring (@labelsOf(@dataAge @1))
  kraftlet_exporter_data_age_seconds{resource=~'nodes|pods|namespaces'} >= @staleSeconds

# An instance page's text, for the $cause and $fault that one of the next two pieces has set.
diagnosis: |-
  {{- $cluster := or $labels.cluster "This cluster" -}}
  {{- $in := printf "cluster=%q, runtime=%q" (or $labels.cluster "") (or $labels.runtime "") -}}
  {{- $for := printf "{%s, cause=%q}" $in $cause -}}
  {{- $of := printf "{%s, cause=%q, fault=%q}" $in $cause $fault -}}
  {{- $ifFresh := "@ifFresh(kraftlet_stuck_instances @listed() kraftlet_stuck_instances_autoscaler kraftlet_stuck_instances_caused_by)" -}}
  {{- $each := printf "((kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) %s)" $of $of $ifFresh -}}

  {{- with $oldest := query (printf "max by (state) (kraftlet_stuck_instances_max_duration_seconds%s %s)" $of $ifFresh) -}}
    {{- $stranded := eq (label "state" (first $oldest)) "stranded" -}}
    @whatIsWrong
    @howMany
    @whyYoung
    {{- if eq $fault "platform" -}}
      @autoscaler
      @culprits
    {{- end -}}
    @whichInstances
    @change
    @next
  {{- else -}}
    @whyHeld
  {{- end -}}

ownCause: '{{- $cause := or $labels.cause "runtime_missing" }}{{ $fault := "@1" -}}'
# The cause of the longest wait that has no page of its own, or else of the longest that is held. @1 picks the scopes.
longestOf: |-
  {{- $waits := printf "{cluster=%q, runtime=%q, @1}" (or $labels.cluster "") (or $labels.runtime "") -}}
  {{- $paged := "label_replace(ALERTS{alertstate='firing', alertname=~'KraftletInstancesUnschedulable|KraftletInstancesStranded'}, 'scope', 'instance', '', '')" -}}
  {{- $cause := "unknown" }}{{ $fault := "platform" -}}
  {{- with query (printf "topk(1, @wait%s unless on (cluster, runtime, cause, scope) %s) or on () topk(1, @held%s)" $waits $paged $waits) -}}
    {{- $cause = label "cause" (first .) }}{{ if eq (label "scope" (first .)) "shared" }}{{ $fault = "unknown" }}{{ end -}}
  {{- end -}}

whatIsWrong: |-
  {{- if eq $cause "runtime_missing" -}}
    {{ $cluster }} has no {{ if eq (or $labels.runtime "") "unikraft" }}kraftlet{{ else }}{{ $labels.runtime }}{{ end }} node
  {{- else if $stranded -}}
    {{ $cluster }} has stranded {{ $labels.runtime }} instances: {{ $cause }}
  {{- else -}}
    {{ $cluster }} cannot place {{ $labels.runtime }} instances: {{ $cause }}
  {{- end -}}
  {{- $details := query (printf "sort_desc(topk(3, max by (detail) %s))" $each) -}}
  @details

details: |-
  {{- with $details -}}
    {{- if label "detail" (first .) }} ({{ label "detail" (first .) | @printable }}{{ if gt (len .) 1 }} and others{{ end }}){{ end -}}
  {{- end -}}

howMany: |-
  {{- $count := value (first (query (printf "max(kraftlet_stuck_instances%s %s) or vector(1)" $of $ifFresh))) -}}
  {{- $instances := printf "max by (instance_namespace, instance_name) %s" $each -}}
  ; {{ printf "%.0f" $count }} instance{{ if ne $count 1.0 }}s{{ end -}}
  {{- with query (printf "count(group by (project) %s)" $each) -}}
    {{- $projects := value (first .) -}}
    {{- $listed := value (first (query (printf "count(%s) or vector(0)" $instances))) }} in {{ if lt $listed $count }}at least {{ end }}
    {{- printf "%.0f" $projects }} project{{ if ne $projects 1.0 }}s{{ end -}}
  {{- end }} {{ if eq $count 1.0 }}is{{ else }}are{{ end }} {{ if $stranded }}stuck{{ else }}waiting{{ end -}}
  , the oldest for {{ value (first $oldest) | @roughly }}.

whyYoung: |-
  {{- if query (printf "vector(%f) > 2 * %f" $value (value (first $oldest))) -}}
    {{ " " }}A wait of {{ $value | @roughly }} was seen, so this page holds in case its clock was set back.
  {{- end -}}

autoscaler: |-
  {{- range sortByLabel "autoscaler" (query (printf "group by (autoscaler) (kraftlet_stuck_instances_autoscaler%s %s)" $for $ifFresh)) -}}
    {{- $verdict := label "autoscaler" . }} The autoscaler
    {{- if eq $verdict "scaling" }} is adding a node.
    {{- else if eq $verdict "failed" }} tried to add a node, and failed.
    {{- else }} will not add a node.{{ end -}}
  {{- end -}}

culprits: |-
  {{- range sortByLabel "culprit_name" (query (printf "topk(3, max by (culprit_kind, culprit_namespace, culprit_name, culprit_cause) (kraftlet_stuck_instances_caused_by%s %s))" $for $ifFresh)) -}}
    {{ " " }}Caused by {{ printf "%s %s/%s" (label "culprit_kind" .) (label "culprit_namespace" .) (label "culprit_name" .) | reReplaceAll " /|\\pC" " " }}
    {{- with label "culprit_cause" . }} ({{ . }}){{ end }}.
  {{- end -}}

whichInstances: |-
  {{- $owners := printf "max by (project, workload) (%s * on (instance_namespace, instance_name) group_left (workload) topk by (instance_namespace, instance_name) (1, kraftlet_stuck_instance_info{cluster=%q}) or on (instance_namespace, instance_name) %s)" $each (or $labels.cluster "") $each -}}
  {{- with query (printf "topk(3, %s)" $owners) }} Affected:
    {{- range $i, $owner := sortByLabel "project" (sortByLabel "workload" .) }}{{ if $i }};{{ end }} project {{ label "project" $owner | @printable }}
      {{- with label "workload" $owner }}, workload {{ . | @printable }}{{ end }}
    {{- end }}{{ if query (printf "count(%s) > 3" $owners) }}; and others{{ end }}.
  {{- end -}}

change: |-
  {{- with query (printf "bottomk(1, time() - max by (change) (kraftlet_stuck_instances_change_timestamp_seconds%s @ifFresh(kraftlet_stuck_instances_change_timestamp_seconds)))" $for) -}}
    {{ " " }}Check this first, though it may be a coincidence: {{ value (first .) | @roughly }} ago, {{ label "change" (first .) | @printable }}.
  {{- end -}}

next: |-
  {{ " " }}@explain
  {{- with sortByLabel "instance_name" (query (printf "topk(3, %s)" $instances)) }} {{ label "instance_namespace" (first .) }}/{{ label "instance_name" (first .) }}{{ end -}}

whyHeld: |-
  {{ $cluster }} had {{ $labels.runtime }} instances stuck on {{ $cause }} when it was last seen.
  {{- $doubt := value (first (query (printf "max(@doubt{cluster=%q}) or vector(4)" (or $labels.cluster "")))) -}}
  {{- if eq $doubt 4.0 }} No exporter there has fresh data, so this page holds until one does.
  {{- else if eq $doubt 3.0 }} Its exporter cannot read Instances, so this page holds.
  {{- else }} This page holds until its exporter confirms that they are no longer stuck.
  {{- end }} @explain

# The exporter serves the runbooks, behind the port-forward of runbooks/README.md.
runbooks: http://localhost:8080/runbooks

# The runbook and the dashboard of the alert @1.
links: |-
  runbook_url: @runbooks/@1.md
  dashboard_url: @clusterDashboard
