package kraftlet.exporter.bench;

/** The size of a benchmark's cluster. The stuck pods are part of {@code pods}, and come last. */
record Shape(int nodes, int pods, int stuckInstances, int stuckWorkloads, int stuckPerWorkload) {
    static final Shape STANDARD = new Shape(500, 20_000, 300, 20, 5);

    /** Kubernetes' published limit, with as many stuck instances as --max-series shows. */
    static final Shape LARGEST = new Shape(5_000, 150_000, 5_000, 500, 20);

    Shape tenth() {
        return new Shape(nodes / 10, pods / 10, stuckInstances / 10, stuckWorkloads / 10, stuckPerWorkload);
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
        return "%,d nodes, %,d pods; stuck: %,d instances, and %,d pods in %d workloads"
                .formatted(nodes, pods, stuckInstances, stuckWorkloads * stuckPerWorkload, stuckWorkloads);
    }
}
