apiVersion: v2
name: kraftlet-exporter
description: Finds instances and workloads that cannot run, names the cause, and pages for it
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.25.0-0"
keywords:
  - kraftlet
  - unikraft
  - prometheus
  - victoriametrics
  - monitoring
