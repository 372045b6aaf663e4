- alert: KraftletInstancesStuck
  # It stands above the pages for one cause, so it reads their previous evaluation, as it would under vmalert.
  # It has no `for`, because it must take over in the evaluation in which one of them resolves.
  # 1. Waits that no page covers, if this page fires or another has just lost its cause.
  # 2. Waits that have gone with no page for a while.
  expr: |-
    max by (@runtime) (
        @held{scope!="outage"}
      unless on (@cause)
        @paged()
      and on (@runtime)
        (
            @firing(KraftletInstancesStuck)
          or
            @paged()
          unless on (@cause) @held{scope="instance"}
        )
      or
        @unpaged
    ) > 900
  labels:
    severity: critical
  annotations:
    summary: Instances are stuck, not by their owners' fault as far as is known, and no page for one cause covers them.
    description: |-
      @longestOf(scope!='outage')
      {{- if eq $fault "unknown" }}Several projects share a problem, and nothing shows whose fault it is:
      {{- else }}No page for one cause covers this, as when the cause changes. At present:{{ end }}{{ " " -}}
      @diagnosis
    @links(KraftletInstancesStuck)

- alert: KraftletOutage
  # The threshold lets instances move from one node to another.
  expr: |-
    @page(KraftletOutage; scope="outage"; @runtime) > 120
  for: 1m
  labels:
    severity: critical
  annotations:
    summary: Many instances that were running are down, through one fault of the platform.
    description: |-
      @longestOf(scope='outage')
      Instances that were running are down:{{ " " -}}
      @diagnosis
    @links(KraftletOutage)

- alert: KraftletRuntimeMissing
  # Waiting cannot fix this, so the threshold only leaves time for a first node to join.
  expr: |-
    @page(KraftletRuntimeMissing; scope="instance", cause="runtime_missing"; @runtime) > 300
  for: 2m
  labels:
    severity: critical
  annotations:
    summary: Instances are waiting in a cluster that has no node of their runtime.
    description: &diagnosis |-
      @ownCause(platform)
      @diagnosis
    @links(KraftletRuntimeMissing)

- alert: KraftletInstancesUnschedulable
  # 15m is long enough for an autoscaler to add a node, or for a drained one to come back.
  expr: |-
    @page(KraftletInstancesUnschedulable; scope="instance", state="unschedulable", cause!="runtime_missing"; @cause) > 900
  for: 2m
  labels:
    severity: critical
  annotations:
    summary: Instances cannot be placed on any node, through a fault of the platform.
    description: *diagnosis
    @links(KraftletInstancesUnschedulable)

- alert: KraftletInstancesStranded
  expr: |-
    @page(KraftletInstancesStranded; scope="instance", state="stranded"; @cause) > 900
  for: 2m
  labels:
    severity: critical
  annotations:
    summary: Instances have a node and are not running or not leaving, through a fault of the platform.
    description: *diagnosis
    @links(KraftletInstancesStranded)

- alert: KraftletInstancesUnexplained
  # It stands below KraftletInstancesStuck, to give way in the evaluation in which that fires for the same cause.
  expr: |-
    max by (@cause) (
        @oldest{fault="unknown"}
      unless on (@cause)
        (@held{scope="shared"} and on (@runtime) @firing(KraftletInstancesStuck))
    ) > 900
  for: 2m
  labels:
    severity: warning
  annotations:
    summary: Instances are stuck, and nothing shows whether the platform or their owner must act.
    description: |-
      @ownCause(unknown)
      Nothing shows whose fault this is:{{ " " -}}
      @diagnosis
    @links(KraftletInstancesUnexplained)
