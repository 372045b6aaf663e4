package kraftlet.tools.bench;

/** The size of a benchmark's cluster. The stuck pods are part of {@code pods}, and come last. */
record Shape(int nodes, int pods, int stuckInstances, int stuckWorkloads, int stuckPerWorkload, int events) {
    static final Shape STANDARD = new Shape(500, 20_000, 300, 20, 5, 10_000);

    /** The size that the chart's default resources are for, in a storm of Events. */
    static final Shape NOISY = new Shape(500, 20_000, 300, 20, 5, 100_000);

    /** Kubernetes' published limit, with as many stuck instances as --max-series shows. */
    static final Shape LARGEST = new Shape(5_000, 150_000, 5_000, 500, 20, 100_000);

    static final int REPLICAS = 50;

    /** Each has one ReplicaSet. */
    int deployments() {
        return running() / REPLICAS;
    }

    int stuck() {
        return stuckInstances + stuckWorkloads * stuckPerWorkload;
    }

    int running() {
        return pods - stuck();
    }

    int namespaces() {
        return pods / 100;
    }

    @Override
    public String toString() {
        return "%,d nodes, %,d pods, %,d Deployments, %,d Events; stuck: %,d instances, and %,d pods in %d workloads"
                .formatted(
                        nodes,
                        pods,
                        deployments(),
                        events,
                        stuckInstances,
                        stuckWorkloads * stuckPerWorkload,
                        stuckWorkloads);
    }
}
