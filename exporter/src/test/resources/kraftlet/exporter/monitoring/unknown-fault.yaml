# For ten minutes one instance's image has not been pulled, and nothing says why.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata: {name: ns-b2, creationTimestamp: '2026-08-15T19:00:00Z', labels: {resourcemanager.miloapis.com/project-name: harbor}}
- apiVersion: v1
  kind: Node
  metadata: {name: kraftlet-host-1, creationTimestamp: '2026-08-15T19:00:00Z', labels: {unikraft.com/virtual-kubelet: 'true'}}
  status:
    allocatable: {cpu: '8', memory: 32Gi, pods: '100'}
    conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-08-15T19:00:00Z'}]
- apiVersion: v1
  kind: Pod
  metadata: {name: typo-1, namespace: ns-b2, creationTimestamp: '2026-09-14T18:50:00Z', labels: {managed-by: infra-provider-unikraft}}
  spec:
    nodeName: kraftlet-host-1
    containers: [{name: app, image: ap, resources: {requests: {cpu: '7'}}}]
  status:
    phase: Pending
    conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-14T18:50:00Z'}]
    containerStatuses: [{name: app, state: {waiting: {reason: ImagePullBackOff}}}]
