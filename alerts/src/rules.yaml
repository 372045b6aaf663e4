# Alerts for kraftlet-exporter. docs/alerts.md is the manual; tests/ holds the promtool tests.
#
# Three habits run through the file:
#
# - `x unless ignoring (resource, <x's own labels>) kraftlet_exporter_data_age_seconds{...} >= @staleSeconds` drops what a
#   stale replica says. What is left after `ignoring` is the replica, whichever labels the scrape or the push gave it.
# - An alert with a threshold ends in it, and no other alert ends in a number: the Helm chart replaces that number.
# - Templates write (or $labels.cluster ""), since a missing label is nil in vmalert, and put labels into
#   queries with %q only, since their text comes from the cluster.
groups:
  # The order matters: each rule reads those above it.
  - name: kraftlet.pages
    rules:
      @include(recordings)

      @include(instance-pages)

      @include(blindness)

  - name: kraftlet.warnings
    rules:
      @include(warnings)

  # Each sample of these recordings is one minute's growth, so the interval must stay at 1m.
  - name: kraftlet.starts
    interval: 1m
    rules:
      @include(starts)

  # These are per subject, and an alert costs CPU whatever it says. So only the oldest fire, and their texts run no query.
  # They have a group to themselves, so that a flood delays no page.
  - name: kraftlet.findings
    rules:
      @include(findings)
