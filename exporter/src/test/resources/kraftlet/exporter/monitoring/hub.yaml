# A hub with no runtime of its own. It offers unikernels in three members, of which only the last can run one.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: worker-1, creationTimestamp: '2026-08-15T19:00:00Z'}
  status:
    allocatable: {cpu: '8', memory: 32Gi, pods: '110'}
    conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-08-15T19:00:00Z'}]
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: us-west-1-alice, labels: {compute.datumapis.com/runtime-class.unikernel: 'true'}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: us-west-1-bob, labels: {compute.datumapis.com/runtime-class.unikernel: 'true'}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: us-central-1-lab, labels: {compute.datumapis.com/runtime-class.unikernel: 'true'}}
