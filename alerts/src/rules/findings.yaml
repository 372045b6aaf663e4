- alert: KraftletOwnerNotice
  # It is for the owner, so it has no cluster label.
  expr: |-
    @capped(location; location, project; @ownersWaits) % 1e9 > 900
  labels:
    severity: info
  annotations:
    summary: An instance has been stuck for long enough that its owner should be told.
    description: Project {{ $labels.project }} has an instance stuck on {{ $labels.cause }}. Send its owner the consumer_message.
    # The first line of the table that matches. One string is much cheaper to parse than a branch per cause.
    consumer_message: |-
      Project {{ $labels.project }}{{ with $labels.workload }}, workload {{ . }}{{ end }}{{ with $labels.location }}, location {{ . }}{{ end }}
      {{- reReplaceAll (printf "(?s)^.*?\n(?:%s(?:/%s)?|other)(: [^\n]*).*$" (or $labels.cause "") (or $labels.fault "")) "${1}" `
      @consumerMessages
      other: Your instance is stuck.
      ` }}
    runbook_url: @runbooks/KraftletOwnerNotice.md
    dashboard_url: /d/kraftlet-fleet?var-project={{ urlquery (or $labels.project "") }}

- alert: KraftletWorkloadStuck
  # A gated pod waits by design, as in a batch queue. A refused one may be its tenant's quota.
  expr: |-
    @capped(cluster; cluster, workload_namespace; max by (cluster, region, workload_namespace, workload_kind, workload_name) @fresh(@stuckWorkloads)) > 1800
  labels:
    severity: warning
  annotations:
    summary: A workload has pods that cannot run.
    description: >-
      {{ $labels.workload_kind }} {{ $labels.workload_namespace }}/{{ $labels.workload_name }} in
      @cluster has had pods stuck for {{ humanizeDuration $value }}.
      @explain {{ $labels.workload_namespace }}
    @links(KraftletWorkloadStuck)

- alert: KraftletInstanceStuck
  expr: |-
    @capped(cluster; cluster, project; max by (@runtime, project, instance_namespace, instance_name) @listedPlatformFirst) % 1e9 > 3600
  labels:
    severity: info
  annotations:
    summary: An instance has been stuck for long enough that its owner should be told.
    description: >-
      Instance {{ $labels.instance_name }} of project {{ $labels.project }} in @cluster has been stuck for
      {{ humanizeDuration $value }}.
      @explain {{ $labels.instance_namespace }}/{{ $labels.instance_name }}
    runbook_url: @runbooks/KraftletInstanceStuck.md
    dashboard_url: @clusterDashboard&var-project={{ urlquery (or $labels.project "") }}
