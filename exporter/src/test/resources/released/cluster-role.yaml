apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: released}
rules:
  - apiGroups: [""]
    resources: [nodes, pods, namespaces, persistentvolumeclaims, persistentvolumes]
    verbs: [get, list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get, list, watch]
  - apiGroups: [compute.datumapis.com]
    resources: [instances]
    verbs: [get, list, watch]
