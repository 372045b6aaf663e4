runtimes:
  - name: unikraft
    nodeSelector: unikraft.com/virtual-kubelet=true
    podSelector: managed-by=infra-provider-unikraft
    instanceClasses: [unikernel, ""]
  - name: kata
    nodeSelector: katacontainers.io/kata-runtime=true
    podSelector: managed-by=kata-provider
    instanceClasses: [general-purpose]
