package kraftlet.exporter.testkit;

/**
 * A real kube-controller-manager that runs only the controllers named. Without the node lifecycle controller, nodes
 * that have no kubelet stay as the test wrote them.
 */
public final class ControllerManager implements AutoCloseable {
    private final Program program;

    private ControllerManager(Program program) {
        this.program = program;
    }

    /** The controllers that make pods, and the one that keeps a ResourceQuota's usage. */
    public static ControllerManager forWorkloads(ControlPlane plane) {
        return start(plane, "deployment", "replicaset", "statefulset", "daemonset", "job", "resourcequota");
    }

    /** Returns at once, since a controller catches up with whatever was created before it. */
    public static ControllerManager start(ControlPlane plane, String... controllers) {
        return new ControllerManager(Command.of(
                        "kube-controller-manager",
                        "--kubeconfig=" + plane.kubeconfig(),
                        "--controllers=" + String.join(",", controllers),
                        "--leader-elect=false",
                        "--secure-port=0",
                        "--horizontal-pod-autoscaler-sync-period=1s",
                        "--kube-api-qps=200",
                        "--kube-api-burst=200")
                .start());
    }

    /** For its log, and for waits that end early if it exits. */
    public Program program() {
        return program;
    }

    @Override
    public void close() {
        program.close();
    }
}
