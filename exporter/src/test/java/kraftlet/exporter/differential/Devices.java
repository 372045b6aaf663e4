package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.nameOf;
import static kraftlet.exporter.differential.Case.object;

import java.util.List;
import java.util.stream.IntStream;
import kraftlet.exporter.testkit.Json;
import tools.jackson.databind.node.ObjectNode;

/** Device classes, slices and claims, with selectors that can be judged without a CEL engine and some that cannot. */
final class Devices {
    private static final String API = "resource.k8s.io/v1";

    private final Case c;
    private final Dice dice;
    private final String driver;
    private final String className;

    private Devices(Case c) {
        this.c = c;
        dice = c.dice;
        driver = c.name + "-gpu.example.com";
        className = c.name + "-gpu";
    }

    static void add(Case c) {
        if (c.firstTime("devices")) {
            new Devices(c).add();
        }
    }

    private void add() {
        String resource = c.maybe(Feature.SERVED_RESOURCE, 20, () -> "example.com/" + className);
        c.add(API, "DeviceClass", className)
                .set(
                        "spec",
                        object(
                                "selectors",
                                selectors("device.driver == '" + driver + "'"),
                                "extendedResourceName",
                                resource));
        c.nodes.forEach(this::publish);
        if (resource != null) {
            ObjectNode amount = object(resource, String.valueOf(dice.between(1, 2)));
            c.subject
                    .withArray("/spec/containers")
                    .add(Case.container("accelerated").set("resources", object("requests", amount, "limits", amount)));
            return;
        }
        ObjectNode claim = claim("wanted", dice.list(1, dice.oneOf(1, 2), this::request));
        c.subject.withArray("/spec/resourceClaims").add(object("name", "gpu", "resourceClaimName", nameOf(claim)));
        if (c.uses(Feature.ALLOCATED_CLAIM, 15)) {
            claim.withObject("/spec/devices")
                    .putArray("requests")
                    .add(object("name", "r0", "exactly", object("deviceClassName", className)));
            // Reserved, or the scheduler would release the devices and try again.
            allocate(claim, dice.chance(50) ? c.anyNodeName() : "gone", "spare")
                    .set(
                            "reservedFor",
                            Json.tree(List.of(object("resource", "pods", "name", "other", "uid", "other"))));
        }
    }

    private void publish(ObjectNode node) {
        String pool = nameOf(node);
        int count = dice.between(0, 3);
        slice(pool, 2, count);
        if (c.uses(Feature.OUTDATED_SLICE, 20)) {
            slice(pool, 1, 4);
        }
        for (int device = 0; device < count; device++) {
            if (c.uses(Feature.DEVICE_IN_USE, 30)) {
                ObjectNode holder =
                        claim(pool + "-" + device, List.of(object("exactly", object("deviceClassName", className))));
                allocate(holder, pool, "gpu-" + device);
            }
        }
    }

    private void slice(String node, int generation, int count) {
        List<ObjectNode> devices = IntStream.range(0, count)
                .mapToObj(i -> object(
                        "name",
                        "gpu-" + i,
                        "attributes",
                        object(
                                "model",
                                object("string", dice.oneOf("small", "large")),
                                "cores",
                                object("int", dice.between(1, 3)))))
                .toList();
        c.add(API, "ResourceSlice", node + "-" + generation)
                .set(
                        "spec",
                        object(
                                "driver",
                                driver,
                                "nodeName",
                                node,
                                "devices",
                                devices,
                                "pool",
                                object("name", node, "generation", generation, "resourceSliceCount", 1)));
    }

    /** No option of a list takes all devices, which the diagnosis leaves to the scheduler's word. */
    private ObjectNode request() {
        return c.uses(Feature.FIRST_AVAILABLE, 20)
                ? object(
                        "firstAvailable",
                        List.of(option(0).put("name", "best"), option(0).put("name", "next")))
                : object("exactly", option(20));
    }

    private ObjectNode option(int percentAll) {
        ObjectNode option =
                object("deviceClassName", c.uses(Feature.MISSING_DEVICE_CLASS, 8) ? "no-such-class" : className);
        if (c.uses(Feature.ALL_DEVICES, percentAll)) {
            option.put("allocationMode", "All");
        } else {
            option.put("allocationMode", "ExactCount").put("count", dice.oneOf(1, 1, 1, 2));
        }
        if (c.uses(Feature.UNJUDGED_SELECTOR, 15)) {
            String ending = dice.oneOf("large", "huge");
            return option.setAll(object(
                    "selectors", selectors("device.attributes['" + driver + "'].model.endsWith('" + ending + "')")));
        }
        return option.setAll(object(
                "selectors",
                c.maybe(
                        Feature.DEVICE_SELECTOR,
                        45,
                        () -> selectors(dice.oneOf(
                                comparison(),
                                comparison() + " && " + comparison(),
                                comparison() + " || !(" + comparison() + ")")))));
    }

    private String comparison() {
        return "device.attributes['" + driver + "']"
                + dice.oneOf(".model == 'large'", "['model'] != \"large\"", ".cores >= 2", ".cores < 3");
    }

    private static List<ObjectNode> selectors(String expression) {
        return List.of(object("cel", object("expression", expression)));
    }

    private ObjectNode claim(String name, List<ObjectNode> requests) {
        for (int i = 0; i < requests.size(); i++) {
            requests.get(i).put("name", "r" + i);
        }
        ObjectNode claim =
                c.add(API, "ResourceClaim", name).set("spec", object("devices", object("requests", requests)));
        claim.withObject("/metadata").put("namespace", c.name);
        return claim;
    }

    /** Returns the claim's status. */
    private ObjectNode allocate(ObjectNode claim, String node, String device) {
        ObjectNode result = object("request", "r0", "driver", driver, "pool", node, "device", device);
        ObjectNode term = object(
                "matchFields", List.of(object("key", "metadata.name", "operator", "In", "values", List.of(node))));
        return claim.withObject("/status")
                .set(
                        "allocation",
                        object(
                                "devices",
                                object("results", List.of(result)),
                                "nodeSelector",
                                object("nodeSelectorTerms", List.of(term))));
    }
}
