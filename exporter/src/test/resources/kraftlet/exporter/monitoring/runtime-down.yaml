# The only kraftlet node is not Ready, and nothing needs it.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata: {name: default, creationTimestamp: '2026-08-15T19:00:00Z'}
- apiVersion: v1
  kind: Node
  metadata: {name: kraftlet-host-1, creationTimestamp: '2026-08-15T19:00:00Z', labels: {unikraft.com/virtual-kubelet: 'true'}}
  status:
    allocatable: {cpu: '8', memory: 32Gi, pods: '110'}
    conditions: [{type: Ready, status: Unknown, lastTransitionTime: '2026-09-14T17:00:00Z'}]
