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

# An instance page's text. @1 gives its cause.
diagnosis: |-
  {{- $cluster := or $labels.cluster "This cluster" -}}
  {{- $in := printf "cluster=%q, runtime=%q" (or $labels.cluster "") (or $labels.runtime "") -}}
  @1
  {{- $for := printf "{%s, cause=%q}" $in $cause -}}
  {{- $of := printf "{%s, cause=%q, fault='platform'}" $in $cause -}}
  {{- $ifFresh := "@ifFresh(kraftlet_stuck_instances @listed() kraftlet_stuck_instances_autoscaler kraftlet_stuck_instances_caused_by)" -}}
  {{- $each := printf "((kraftlet_instance_unschedulable_duration_seconds%s or kraftlet_instance_stranded_duration_seconds%s) %s)" $of $of $ifFresh -}}

  {{- with $oldest := query (printf "max by (state) (kraftlet_stuck_instances_max_duration_seconds%s %s)" $of $ifFresh) -}}
    {{- $stranded := eq (label "state" (first $oldest)) "stranded" -}}
    @whatIsWrong
    @howMany
    @whyYoung
    @autoscaler
    @culprits
    @whichInstances
  {{- else -}}
    @whyHeld
  {{- end -}}

ownCause: '{{- $cause := or $labels.cause "runtime_missing" -}}'
oldestCause: |-
  {{- $cause := "unknown" -}}
  {{- with query (printf "topk(1, @held{%s})" $in) }}{{ $cause = label "cause" (first .) }}{{ end -}}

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
  {{- $names := sortByLabel "instance_name" (query (printf "topk(3, %s)" $instances)) -}}
  {{- with $names }} {{ if gt $count 3.0 }}Oldest{{ else }}Affected{{ end }}:
    {{- range $i, $name := . }}{{ if $i }},{{ end }} {{ label "instance_namespace" $name }}/{{ label "instance_name" $name }}{{ end }}.
  {{- end }} @explain
  {{- with $names }} {{ label "instance_namespace" (first .) }}/{{ label "instance_name" (first .) }}{{ end -}}

whyHeld: |-
  {{ $cluster }} had {{ $labels.runtime }} instances stuck on {{ $cause }} when it was last seen.
  {{- with query (printf "@doubt{%s}" $in) -}}
    {{- if eq (value (first .)) 2.0 }} Its exporter cannot read Instances, so this page holds.
    {{- else }} This page holds until its exporter confirms that they are no longer stuck.{{ end -}}
  {{- else }} No exporter there has fresh data, so this page holds until one does.
  {{- end }} @explain

# The runbook and the dashboard of the alert @1.
links: |-
  runbook_url: alerts/runbooks/@1.md
  dashboard_url: @clusterDashboard
