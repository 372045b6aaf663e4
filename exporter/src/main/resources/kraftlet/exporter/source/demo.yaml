# Three instances of one project, placed in a five-node cluster that has no kraftlet node.
# The two times are filled in when the demo starts.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: ns-a1
    labels: {meta.datumapis.com/upstream-cluster-name: cluster-orchard}

- &control-plane
  apiVersion: v1
  kind: Node
  metadata: {name: cp-1, labels: {kubernetes.io/hostname: cp-1, node-role.kubernetes.io/control-plane: ""}}
  spec:
    taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]
  status: &healthy
    allocatable: {cpu: "8", memory: 32Gi, pods: "110"}
    conditions: [{type: Ready, status: "True", lastTransitionTime: "$BUILT"}]
- <<: *control-plane
  metadata: {name: cp-2, labels: {kubernetes.io/hostname: cp-2, node-role.kubernetes.io/control-plane: ""}}
- <<: *control-plane
  metadata: {name: cp-3, labels: {kubernetes.io/hostname: cp-3, node-role.kubernetes.io/control-plane: ""}}
- &worker
  apiVersion: v1
  kind: Node
  metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1}}
  status: *healthy
- <<: *worker
  metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2}}

- &instance
  apiVersion: compute.datumapis.com/v1alpha
  kind: Instance
  metadata: {name: web-0, namespace: ns-a1, creationTimestamp: "$PLACED"}
  spec:
    runtime:
      sandbox: {containers: [{name: app}]}
  status:
    conditions: [{type: Ready, status: Unknown, reason: Pending, lastTransitionTime: "1970-01-01T00:00:00Z"}]
- <<: *instance
  metadata: {name: web-1, namespace: ns-a1, creationTimestamp: "$PLACED"}
- <<: *instance
  metadata: {name: web-2, namespace: ns-a1, creationTimestamp: "$PLACED"}

- &pod
  apiVersion: v1
  kind: Pod
  metadata: &pod-metadata
    name: web-0
    namespace: ns-a1
    creationTimestamp: "$PLACED"
    labels: {managed-by: infra-provider-unikraft}
  spec:
    nodeSelector: {unikraft.com/virtual-kubelet: "true"}
    tolerations: [{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}]
    containers:
    - name: app
      resources: {requests: {cpu: "1", memory: 1Gi}}
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      lastTransitionTime: "$PLACED"
      message: "0/5 nodes are available: 2 node(s) didn't match Pod's node affinity/selector, 3 node(s) had untolerated taint(s)."
- <<: *pod
  metadata: {<<: *pod-metadata, name: web-1}
- <<: *pod
  metadata: {<<: *pod-metadata, name: web-2}
