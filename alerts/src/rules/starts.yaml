# Replicas see the same starts, each at its own scrape, so their growth is averaged. A gap in the scrapes of every
# replica is made up afterwards.
- record: @starts
  expr: |-
    avg by (@runtime, result) @fresh(@growth(kraftlet_instance_starts_total))
    or
    avg by (@runtime, result) (@growthAfterGap(kraftlet_instance_starts_total))

- record: @startBuckets
  expr: |-
    avg by (@runtime, le) @fresh(@growth(kraftlet_instance_start_duration_seconds_bucket))
    or
    avg by (@runtime, le) (@growthAfterGap(kraftlet_instance_start_duration_seconds_bucket))

- record: @wantedSeconds
  expr: |-
    avg by (@runtime) @fresh(@growth(kraftlet_wanted_instance_seconds_total))
    or
    avg by (@runtime) (@growthAfterGap(kraftlet_wanted_instance_seconds_total))

# A cause has no series until its first loss, all of which is new.
- record: @lostSeconds
  expr: |-
    avg by (@cause, fault) @fresh(@growth(kraftlet_stuck_instance_seconds_total))
    or
    avg by (@cause, fault) (@growthAfterGap(kraftlet_stuck_instance_seconds_total))
    or
    avg by (@cause, fault) (
        kraftlet_stuck_instance_seconds_total
      unless kraftlet_stuck_instance_seconds_total offset 1m
      and ignoring (cause, fault) kraftlet_wanted_instance_seconds_total offset 1m
    )

- alert: KraftletStartBudgetBurn
  # The long window shows that the burn matters, and the short one that it goes on. The value is the late starts of
  # the longer window that burns.
  expr: |-
    (
        @lateStarts(6h)
      and @lateShare(6h) > @slowBurn * (1 - @startTarget)
      and @lateShare(30m) > @slowBurn * (1 - @startTarget)
      or
        @lateStarts(1h)
      and @lateShare(1h) > @fastBurn * (1 - @startTarget)
      and @lateShare(5m) > @fastBurn * (1 - @startTarget)
    ) >= 5
  labels:
    severity: warning
  annotations:
    summary: Instances start late so often that the start objective's budget will run out.
    description: >-
      @Cluster has had {{ printf "%.0f" $value }} late starts of {{ $labels.runtime }} instances in the
      last hours, and is using up the budget of its start objective too fast. @explain
    @links(KraftletStartBudgetBurn)
