package kraftlet.exporter.scheduling.result;

/** The steps of the narrowing by name and in order, each with the kube-scheduler plugins that it mirrors. */
public enum Check {
    NODE_SELECTOR("NodeAffinity"),
    NODE_SIZE("NodeResourcesFit"),
    VOLUMES("VolumeBinding", "VolumeRestrictions", "VolumeZone"),
    DEVICES("DynamicResources"),
    POD_AFFINITY("InterPodAffinity"),
    TAINTS("TaintToleration"),
    READINESS("TaintToleration"),
    CORDONS("NodeUnschedulable", "TaintToleration"),
    CAPACITY("NodeResourcesFit"),
    HOST_PORTS("NodePorts"),
    SPREAD("PodTopologySpread"),
    ANTI_AFFINITY("InterPodAffinity"),
    FREE_DEVICES("DynamicResources"),
    ATTACH_LIMITS("NodeVolumeLimits");

    private final String plugins;

    Check(String... plugins) {
        this.plugins = String.join(", ", plugins);
    }

    public String plugins() {
        return plugins;
    }
}
