package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.container;
import static kraftlet.exporter.differential.Case.object;

import tools.jackson.databind.node.ObjectNode;

/** Host ports, by number, address and protocol. */
final class HostPorts {
    private HostPorts() {}

    static void add(Case c) {
        if (c.firstTime("ports")) {
            listen(c, c.subject);
            for (ObjectNode node : c.nodes) {
                c.dice.list(1, 2, () -> c.resident(node)).forEach(resident -> listen(c, resident));
            }
        }
    }

    private static void listen(Case c, ObjectNode pod) {
        Dice dice = c.dice;
        int number = dice.chance(90) ? 80 : 443;
        ObjectNode port = object(
                "containerPort", number,
                "hostIP", c.maybe(Feature.PORT_ADDRESS, 45, () -> dice.oneOf("0.0.0.0", "10.0.0.1", "10.0.0.2", "::")),
                "protocol", c.maybe(Feature.PORT_PROTOCOL, 30, () -> dice.oneOf("TCP", "UDP", "SCTP")));
        if (c.uses(Feature.HOST_NETWORK, 15)) {
            pod.withObject("/spec").put("hostNetwork", true);
        } else if (dice.chance(93)) {
            port.put("hostPort", number);
        }
        ObjectNode container = pod.withObject("/spec/containers/0");
        if (dice.chance(25)) {
            // A sidecar holds its port for the pod's life; any other init container does not.
            container = container("listener");
            if (c.uses(Feature.PORT_OF_SIDECAR, 60)) {
                container.put("restartPolicy", "Always");
            }
            pod.withArray("/spec/initContainers").add(container);
        }
        container.withArray("/ports").add(port);
    }
}
