# One of everything that has a series or a JSON field: an unschedulable and a stranded instance, and a stuck
# workload with a step that is skipped.
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
  - apiVersion: v1
    kind: Node
    metadata: {name: kraftlet-a, labels: {unikraft.com/virtual-kubelet: "true"}}
    status:
      allocatable: {cpu: "4", memory: 8Gi, pods: "10"}
      conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: waiting, namespace: shop, creationTimestamp: "2026-01-01T00:00:00Z"}
    spec: {nodeSelector: {unikraft.com/virtual-kubelet: "true", pool: none}}
    status:
      phase: Pending
      conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: no node}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: stranded, namespace: shop, creationTimestamp: "2026-01-01T00:00:00Z"}
    spec: {nodeName: kraftlet-a, nodeSelector: {unikraft.com/virtual-kubelet: "true"}}
    status: {phase: Pending}
  - apiVersion: v1
    kind: Pod
    metadata: {name: workload, namespace: shop, creationTimestamp: "2026-01-01T00:00:00Z"}
    spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
    status:
      phase: Pending
      conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: no node}]
