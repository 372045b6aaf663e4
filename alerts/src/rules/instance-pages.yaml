# The first clause of each instance page is a latch: a firing page holds while its cluster has no fresh replica.

- alert: KraftletInstancesStuck
  # It stands above the pages for one cause, so it reads their previous evaluation, as it would under vmalert.
  # It has no `for`, because it must take over in the evaluation in which one of them resolves.
  # 1. The latch, unless another page is latched.
  # 2. A page was firing and instances are still stuck, but no page that is as old as they are goes on.
  # 3. Causes with no page have been over the threshold for 4m, which outlasts the other pages' `for`.
  expr: |-
    @whileBlind(max by (@runtime) (@firing(KraftletInstancesStuck)))
    unless on (@runtime) ALERTS{alertname=~"@causePages", alertstate="firing"}
    or
    (
        max by (@runtime) (max_over_time(@held[@youngHold]))
      and on (@runtime) @held
      and on (@runtime) ALERTS{alertname=~"KraftletInstancesStuck|@causePages", alertstate="firing"}
      unless on (@runtime)
        (
            (
                max_over_time(@held[@youngHold])
              and @held
              and on (@cause)
                @paged()
            )
          >= on (@runtime) group_left ()
            max by (@runtime) (@held)
        )
      or
        max by (@runtime) (
            @held offset 4m
          unless on (@cause)
            @paged( offset 4m)
        )
      <=
        max by (@runtime) (
            @held
          and on (@cause) @oldest{fault="platform"}
          unless on (@cause)
            @paged()
        )
    ) > 900
  labels:
    severity: critical
  annotations:
    summary: Instances are stuck through a fault of the platform, and no page for one cause covers them.
    description: |-
      No page for one cause covers this, as when the cause changes. At present:{{ " " -}}
      @diagnosis(@oldestCause)
    @links(KraftletInstancesStuck)

- alert: KraftletRuntimeMissing
  # Waiting cannot fix this, so the threshold only leaves time for a first node to join.
  expr: |-
    @whileBlind(max by (@runtime) (@firing(KraftletRuntimeMissing)))
    or
    max by (@runtime) @longestWait(cause="runtime_missing"; KraftletRuntimeMissing; @runtime) > 300
  for: 2m
  labels:
    severity: critical
  annotations:
    summary: Instances are waiting in a cluster that has no node of their runtime.
    description: &diagnosis |-
      @diagnosis(@ownCause)
    @links(KraftletRuntimeMissing)

- alert: KraftletInstancesUnschedulable
  # 15m is long enough for an autoscaler to add a node, or for a drained one to come back.
  expr: |-
    @whileBlind(max by (@cause) (@firing(KraftletInstancesUnschedulable)))
    or
    max by (@cause) @longestWait(state="unschedulable", cause!="runtime_missing"; KraftletInstancesUnschedulable; @cause) > 900
  for: 2m
  labels:
    severity: critical
  annotations:
    summary: Instances cannot be placed on any node, through a fault of the platform.
    description: *diagnosis
    @links(KraftletInstancesUnschedulable)

- alert: KraftletInstancesStranded
  expr: |-
    @whileBlind(max by (@cause) (@firing(KraftletInstancesStranded)))
    or
    max by (@cause) @longestWait(state="stranded"; KraftletInstancesStranded; @cause) > 900
  for: 2m
  labels:
    severity: critical
  annotations:
    summary: Instances have a node and are not running or not leaving, through a fault of the platform.
    description: *diagnosis
    @links(KraftletInstancesStranded)
