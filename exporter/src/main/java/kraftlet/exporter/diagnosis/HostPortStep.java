package kraftlet.exporter.diagnosis;

import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.HostPort;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes on which the pod's host ports are free. */
final class HostPortStep implements Step {
    @Override
    public String name() {
        return "host ports";
    }

    @Override
    public Cause cause() {
        return Cause.HOST_PORT_CONFLICT;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        List<HostPort> ports = pod.constraints().hostPorts();
        if (ports.isEmpty()) {
            return Outcome.all(nodes);
        }
        return Outcome.keeping(
                nodes,
                host -> host.podsWithHostPorts().isEmpty()
                        || ports.stream().allMatch(port -> holder(host, port) == null),
                () -> {
                    Map.Entry<HostPort, List<Host>> commonest =
                            Step.commonest(nodes, ports, (one, host) -> holder(host, one) != null);
                    HostPort port = commonest.getKey();
                    List<Host> holders = commonest.getValue();
                    return new Words(
                            port.toString(),
                            "Host port " + port + " is taken on "
                                    + Words.suitable(holders, nodes)
                                    + (holders.size() == nodes.size() ? "" : ", and another of its ports on the rest")
                                    + ": " + Words.some(holders, host -> host.name() + " by " + holder(host, port))
                                    + ".",
                            "Use another port, remove the pod that holds this one, or add a node. With hostNetwork every containerPort is a host port.");
                });
    }

    private static @Nullable Key holder(Host host, HostPort port) {
        for (Pod other : host.podsWithHostPorts()) {
            if (other.constraints().hostPorts().stream().anyMatch(port::conflictsWith)) {
                return other.key();
            }
        }
        return null;
    }
}
