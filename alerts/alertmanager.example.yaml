# An example of routing kraftlet-exporter's alerts. Put your own addresses or integrations in the receivers, or merge
# the routes and inhibit rules into your own file.
route:
  receiver: tickets
  group_by: [cluster, alertname]
  group_wait: 5m
  group_interval: 30m
  repeat_interval: 24h
  routes:
    # One incident for each cluster, whichever pages fire in it.
    - receiver: pager
      matchers: ['alertname=~"Kraftlet.+"', 'severity="critical"']
      group_by: [cluster]
      group_wait: 30s
      group_interval: 5m
      repeat_interval: 4h
    # One call per project, for the service that tells owners. It should pass on only each consumer_message.
    - receiver: owner-webhook
      matchers: ['alertname="KraftletOwnerNotice"']
      group_by: [project]
    # One list per project, across clusters, for whoever supports the owners.
    - receiver: project-notices
      matchers: ['alertname="KraftletInstanceStuck"']
      group_by: [project]

# A flood puts thousands of alerts in one group. max_alerts bounds a webhook's body, and its truncatedAlerts counts the
# rest. In any other integration, bound the template. Put the description first, since it holds the diagnosis:
#   pagerduty_configs:
#     - routing_key_file: /etc/alertmanager/pagerduty-key
#       description: '{{ range $i, $a := .Alerts.Firing }}{{ if lt $i 5 }}{{ $a.Annotations.description }} {{ end }}{{ end }}'
receivers:
  - name: pager
    webhook_configs: [{url: "https://pager.example/", max_alerts: 20}]
  - name: tickets
    webhook_configs: [{url: "https://tickets.example/", max_alerts: 20}]
  - name: owner-webhook
    webhook_configs: [{url: "https://owners.example/", max_alerts: 50}]
  - name: project-notices
    webhook_configs: [{url: "https://support.example/", max_alerts: 20}]

# Blindness inhibits no instance page: one that holds through an outage is a fault of its own, and still open.
inhibit_rules:
  # An outage has paged already. Whatever is still stuck when it ends is told then.
  - source_matchers: ['alertname="KraftletOutage"']
    target_matchers: ['alertname=~"KraftletRuntimeMissing|KraftletInstancesStuck|KraftletInstancesUnschedulable|KraftletInstancesStranded|KraftletRuntimeLost"']
    equal: [cluster, runtime]
  # The last node was deleted: its instances are stranded and new ones have nowhere to go.
  - source_matchers: ['alertname="KraftletRuntimeMissing"']
    target_matchers: ['alertname="KraftletInstancesStranded"', 'cause="node_lost"']
    equal: [cluster, runtime]
  # Nodes died: the same, while the Node objects remain.
  - source_matchers: ['alertname="KraftletInstancesStranded"', 'cause="node_lost"']
    target_matchers: ['alertname="KraftletInstancesUnschedulable"', 'cause="nodes_not_ready"']
    equal: [cluster, runtime]

  # A page makes the warning that foretold it needless.
  - source_matchers: ['alertname="KraftletRuntimeMissing"']
    target_matchers: ['alertname="KraftletRuntimeLost"']
    equal: [cluster, runtime]
  - source_matchers:
      - 'alertname=~"KraftletInstancesUnschedulable|KraftletInstancesStranded"'
      - 'cause=~"node_lost|nodes_not_ready|nodes_cordoned"'
    target_matchers: ['alertname="KraftletRuntimeLost"']
    equal: [cluster, runtime]
  - source_matchers: ['alertname="KraftletInstancesUnschedulable"', 'cause="insufficient_capacity"']
    target_matchers: ['alertname=~"KraftletRuntimeNearlyFull|KraftletRuntimeFull"']
    equal: [cluster, runtime]
  - source_matchers: ['alertname=~"KraftletOutage|KraftletRuntimeMissing|KraftletInstancesStuck|KraftletInstancesUnschedulable|KraftletInstancesStranded"']
    target_matchers: ['alertname="KraftletStartBudgetBurn"']
    equal: [cluster, runtime]
  - source_matchers: ['alertname="KraftletRuntimeFull"']
    target_matchers: ['alertname="KraftletRuntimeNearlyFull"']
    equal: [cluster, runtime]
  # When no node is usable, that is one ticket and not one for each node.
  - source_matchers: ['alertname="KraftletRuntimeLost"']
    target_matchers: ['alertname=~"KraftletNodeUnusable|KraftletRuntimeFull"']
    equal: [cluster, runtime]

  - source_matchers: ['alertname="KraftletExporterBlind"']
    target_matchers: ['alertname="KraftletSourceUnreadable"', 'resource="instances"']
    equal: [cluster]

  # An exporter that was blind and is now gone, in one cluster or (with no cluster label) in all.
  - source_matchers: ['alertname="KraftletClusterSilent"']
    target_matchers: ['alertname="KraftletExporterBlind"']
    equal: [cluster]
  - source_matchers: ['alertname="KraftletClusterSilent"', 'cluster=""']
    target_matchers: ['alertname=~"KraftletExporterBlind|KraftletClusterSilent"', 'cluster!=""']
