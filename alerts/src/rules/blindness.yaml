# An exporter that keeps dying just after it has synced is never fresh for long enough to start a page.
- record: cluster:kraftlet_exporter:keeps_dying
  expr: |-
    group by (cluster, region) (
        resets(@freshOrGone[20m:30s]) >= @restartsWhileBlind
      and
        avg_over_time(@freshOrGone[10m:30s]) < 0.5
      and on (cluster, region)
        last_over_time(cluster:kraftlet_exporter:fresh[10m])
    )

# No replica has read the Instances for 10m. With the page's `for`, that makes 15m.
- record: cluster:kraftlet_exporter:without_instances
  expr: |-
    group by (cluster, region) (
        last_over_time(cluster:kraftlet_exporter:fresh[10m])
      and on (cluster) min_over_time(@doubt[10m]) == 3
      and on (cluster) @doubt offset 10m >= 3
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
      {{- if query (printf "@doubt{cluster=%q} == 3" (or $labels.cluster "")) -}}
        @Cluster is only half watched: its exporter cannot read Instances
        {{- with query (printf "kraftlet_exporter_source{cluster=%q, resource='instances'}" (or $labels.cluster "")) }} ({{ label "state" (first .) }}){{ end -}}
        . One that gets no pod goes unnoticed, as when the provider is down.
      {{- else -}}
        @Cluster is not being watched:
        {{- with query (printf "group by (resource, state) (kraftlet_exporter_source{cluster=%q, resource=~'nodes|pods|namespaces', state!='live'})" (or $labels.cluster "")) }} its exporter has no fresh data (
          {{- range $i, $source := sortByLabel "resource" . }}{{ if $i }}, {{ end }}{{ label "resource" $source }} {{ label "state" $source }}{{ end }})
        {{- else }} its exporter is not staying up with fresh data
        {{- end }}. No instance page can start there.
      {{- end }} Next, in that cluster: kubectl get pods -A -l app.kubernetes.io/name=kraftlet-exporter
    @links(KraftletExporterBlind)

- alert: KraftletClusterSilent
  # 2m with no sample and `for` make 10m, with or without staleness markers. The 5s keeps a sample off the
  # edge of the range, which Prometheus 2 counts and Prometheus 3 does not.
  # 1. An expected cluster is gone while others report. Only the fleet's page may be without a cluster, since it mutes the rest.
  # 2. When the rest go too, a page that is already firing holds until the fleet's page replaces it.
  # 3. No exporter is left: the fault is in the collection, and it is one page.
  expr: |-
    group by (cluster, region) (
        label_replace(
          @expected unless on (cluster) last_over_time(kraftlet_exporter_build_info[2m5s]),
          "cluster", "unlabelled", "cluster", ""
        )
      and on () last_over_time(kraftlet_exporter_build_info[2m5s])
    )
    or
    group by (cluster, region) (
        @firing(KraftletClusterSilent)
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
    runbook_url: @runbooks/KraftletClusterSilent.md
    dashboard_url: /d/kraftlet-fleet

- alert: KraftletRuntimeLost
  # The @runtimeLostFor tells a runtime that died from one that was never installed, which is normal.
  expr: |-
    (
        max by (@runtime) (cluster_runtime:kraftlet_runtime_available:max) == 0
      or
        (
            max by (@runtime) (@firing(KraftletRuntimeLost))
          unless on (cluster) cluster:kraftlet_exporter:fresh == 1
        )
    )
    and on (@runtime)
    (max_over_time(cluster_runtime:kraftlet_runtime_available:max[@runtimeLostFor]) == 1)
  for: 5m
  labels:
    severity: warning
  annotations:
    summary: A cluster that could run a runtime no longer can.
    description: |-
      @Cluster has lost its last usable {{ if eq (or $labels.runtime "") "unikraft" }}kraftlet{{ else }}{{ $labels.runtime }}{{ end }} node
      {{- with query (printf "max by (state) (kraftlet_nodes{cluster=%q, runtime=%q} @ifFresh(kraftlet_nodes)) > 0" (or $labels.cluster "") (or $labels.runtime "")) }} (
        {{- range $i, $nodes := sortByLabel "state" . }}{{ if $i }}, {{ end }}{{ printf "%.0f" (value $nodes) }} {{ label "state" $nodes | reReplaceAll "^usable$" "tainted" }}{{ end }})
      {{- end }}. New {{ $labels.runtime }} instances cannot start there. Next, in that cluster: kubectl get nodes
    @links(KraftletRuntimeLost)
