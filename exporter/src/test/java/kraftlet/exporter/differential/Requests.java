package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.container;
import static kraftlet.exporter.differential.Case.nameOf;
import static kraftlet.exporter.differential.Case.object;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** What nodes offer and pods ask for. Amounts are a few small units, so that many pods fit exactly or just miss. */
final class Requests {
    private static final String GPU = "example.com/gpu";
    private static final String HUGE_PAGES = "hugepages-2Mi";

    private final Case c;
    private final Dice dice;

    /** The one resource that is short. The others would only hide its verdict. */
    private final String resource;

    private Requests(Case c) {
        this.c = c;
        dice = c.dice;
        resource = c.uses(Feature.EXTENDED_RESOURCE, 20)
                ? GPU
                : dice.oneOf("cpu", "cpu", "cpu", "memory", "memory", "ephemeral-storage", HUGE_PAGES);
    }

    static void againstEmptyNodes(Case c) {
        if (c.firstTime("requests")) {
            Requests requests = new Requests(c);
            int asked = requests.ask(c.subject);
            c.nodes.forEach(node -> requests.offer(node, asked + c.dice.between(-3, 1)));
        }
    }

    static void againstResidents(Case c) {
        if (c.firstTime("requests")) {
            Requests requests = new Requests(c);
            int asked = requests.ask(c.subject);
            c.nodes.forEach(node -> requests.crowd(node, asked));
        }
    }

    private void crowd(ObjectNode node, int asked) {
        List<ObjectNode> residents = dice.list(1, 2, () -> c.resident(node));
        int held = 0;
        for (ObjectNode resident : residents) {
            held += ask(resident);
            if (isNative() && c.uses(Feature.RESIZE_IN_PLACE, 25)) {
                resize(resident);
            }
        }
        offer(node, asked + held + dice.between(-4, 0));
        if (c.uses(Feature.POD_COUNT, 20)) {
            node.withObject("/status/allocatable").put("pods", "" + (residents.size() + dice.between(0, 1)));
        }
    }

    private void offer(ObjectNode node, int units) {
        ObjectNode allocatable = node.withObject("/status/allocatable");
        // With DRAExtendedResource on, kube-scheduler 1.34 lets huge pages onto a node that has none. A kubelet would
        // not.
        if (resource.equals(HUGE_PAGES)) {
            allocatable.put(resource, quantity(Math.max(1, units)));
        } else if (units > 0 || dice.chance(50)) {
            allocatable.put(resource, quantity(Math.max(0, units)));
        } else {
            allocatable.remove(resource);
        }
        if (c.uses(Feature.POD_COUNT, 4)) {
            allocatable.put("pods", "0");
        }
    }

    /** Returns the sum of all that it wrote: at least what the pod needs, without knowing the scheduler's rule. */
    private int ask(ObjectNode pod) {
        ObjectNode spec = pod.withObject("/spec");
        int sum = ask(pod.withObject("/spec/containers/0"), dice.between(0, 3));
        if (dice.chance(25)) {
            sum += ask(append(spec, "containers"), dice.between(0, 2));
        }
        for (int count = dice.oneOf(0, 1, 2, 3); count > 0; count--) {
            ObjectNode init = append(spec, "initContainers");
            if (c.uses(Feature.SIDECAR, 45)) {
                init.put("restartPolicy", "Always");
            } else {
                c.features.add(Feature.INIT_CONTAINER);
            }
            sum += ask(init, dice.between(0, 2));
        }
        if (isNative() && c.uses(Feature.POD_LEVEL_RESOURCES, 25)) {
            sum += dice.between(1, 2);
            spec.set(
                    "resources", object(dice.oneOf("requests", "requests", "limits"), object(resource, quantity(sum))));
        }
        if (isNative() && c.uses(Feature.OVERHEAD, 25)) {
            int overhead = dice.between(1, 2);
            String name = c.name + "-" + nameOf(pod);
            c.require(object(
                    "apiVersion", "node.k8s.io/v1",
                    "kind", "RuntimeClass",
                    "metadata", object("name", name),
                    "handler", "sandbox",
                    "overhead", object("podFixed", object(resource, quantity(overhead)))));
            spec.put("runtimeClassName", name);
            sum += overhead;
        }
        return sum;
    }

    private int ask(ObjectNode container, int units) {
        if (units > 0 || dice.chance(50)) {
            boolean needsLimit = resource.equals(GPU) || resource.equals(HUGE_PAGES);
            container
                    .withObject(needsLimit || dice.chance(20) ? "/resources/limits" : "/resources/requests")
                    .put(resource, quantity(units));
            if (resource.equals(HUGE_PAGES)) {
                container.withObject("/resources/requests").put("cpu", "1m");
            }
        }
        return units;
    }

    /** The kubelet reports amounts other than those in the spec. */
    private void resize(ObjectNode pod) {
        ObjectNode status = pod.withObject("/status");
        status.withArray("/containerStatuses")
                .add(container("app")
                        .setAll(object(
                                "resources", object("requests", object(resource, quantity(dice.between(0, 4)))),
                                "allocatedResources",
                                        dice.maybe(60, () -> object(resource, quantity(dice.between(0, 4)))))));
        if (dice.chance(50)) {
            status.withArray("/conditions")
                    .add(object(
                            "type",
                            "PodResizePending",
                            "status",
                            "True",
                            "reason",
                            dice.oneOf("Infeasible", "Deferred")));
        }
    }

    private boolean isNative() {
        return resource.equals("cpu") || resource.equals("memory");
    }

    private String quantity(int units) {
        return switch (resource) {
            case "cpu" -> dice.oneOf(units * 250 + "m", "" + units * 0.25);
            case GPU -> "" + units;
            case HUGE_PAGES -> units * 2 + "Mi";
            default -> dice.oneOf(units * 512 + "Mi", units * 0.5 + "Gi", "" + units * (512L << 20));
        };
    }

    private static ObjectNode append(ObjectNode spec, String list) {
        ObjectNode container = container(list.charAt(0) + "-" + spec.path(list).size());
        spec.withArrayProperty(list).add(container);
        return container;
    }
}
