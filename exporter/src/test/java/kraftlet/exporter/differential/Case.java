package kraftlet.exporter.differential;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Manifests;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One small random cluster, and the pod to place in it. Many share a control plane without meeting: each has its own
 * namespaces, storage classes and topology keys, and a label that keeps its pod to its own nodes.
 */
final class Case {
    static final String SUBJECT = "subject";

    /** Marks an object to be deleted once it is made. The API server sets the real time. */
    static final String TERMINATING = "2000-01-01T00:00:00Z";

    // Cases take these in turn. Volumes and devices come twice because they have the most ways to go wrong.
    private static final List<Consumer<Case>> ASPECTS = List.of(
            NodeSelection::add,
            Requests::againstEmptyNodes,
            Volumes::add,
            PodAffinities::attraction,
            Taints::ordinary,
            Taints::outOfService,
            Volumes::add,
            Requests::againstResidents,
            HostPorts::add,
            Spreads::add,
            PodAffinities::repulsion,
            VolumeLimits::attachments,
            VolumeLimits::capacity,
            Devices::add,
            Devices::add);

    final String name;
    final Dice dice;
    final List<ObjectNode> nodes = new ArrayList<>();
    final ObjectNode subject;
    final Set<Feature> features = EnumSet.noneOf(Feature.class);

    private final List<ObjectNode> prerequisites = new ArrayList<>();
    private final List<ObjectNode> others = new ArrayList<>();
    private final Set<String> applied = new HashSet<>();

    Case(long seed, int number) {
        name = "c" + number;
        dice = new Dice(seed * 1_000_003 + number);
        for (String namespace : List.of(name, otherNamespace())) {
            ObjectNode object = Manifests.namespace(namespace);
            labels(object).put("team", dice.oneOf("red", "blue"));
            prerequisites.add(object);
        }
        // With few nodes and few aspects, the verdict turns on one detail, and a wrong detail shows.
        for (int count = dice.oneOf(1, 1, 2, 2, 3); count > 0; count--) {
            addNode();
        }
        subject = pod(name, SUBJECT);
        subject.withObject("/spec/nodeSelector").put("case", name);
        ASPECTS.get(number % ASPECTS.size()).accept(this);
        while (dice.chance(25)) {
            dice.among(ASPECTS).accept(this);
        }
    }

    /** In the order to create them, each with the status that it is to have. */
    List<ObjectNode> objects() {
        List<ObjectNode> objects = new ArrayList<>(prerequisites);
        objects.addAll(nodes);
        objects.add(subject);
        objects.addAll(others);
        return objects;
    }

    boolean owns(ObjectNode object) {
        String scope = object.at("/metadata/namespace").asString(nameOf(object));
        return scope.equals(name) || scope.startsWith(name + "-");
    }

    /** False if this part of the case is already set, for parts that cannot be set twice. */
    boolean firstTime(String part) {
        return applied.add(part);
    }

    boolean uses(Feature feature, int percent) {
        boolean chosen = dice.chance(percent);
        if (chosen) {
            features.add(feature);
        }
        return chosen;
    }

    <T> T maybe(Feature feature, int percent, Supplier<T> value) {
        return uses(feature, percent) ? value.get() : null;
    }

    String otherNamespace() {
        return name + "-other";
    }

    String zoneKey() {
        return name + ".test/zone";
    }

    String hostKey() {
        return name + ".test/host";
    }

    String anyNodeName() {
        return nameOf(dice.among(nodes));
    }

    /** Adds an object that the pod's admission needs. */
    void require(ObjectNode object) {
        prerequisites.add(object);
    }

    ObjectNode add(String apiVersion, String kind, String objectName) {
        ObjectNode object = object("apiVersion", apiVersion, "kind", kind, "metadata", object("name", objectName));
        others.add(object);
        return object;
    }

    void addNode() {
        String nodeName = name + "-n" + nodes.size();
        ObjectNode node = Manifests.node(nodeName);
        labels(node)
                .setAll(object(
                        "case",
                        name,
                        hostKey(),
                        nodeName,
                        zoneKey(),
                        dice.oneOf("a", "a", "a", "b", "b", "b", "c", "", null)));
        nodes.add(node);
    }

    /** A pod that is already on the node. */
    ObjectNode resident(ObjectNode node) {
        ObjectNode pod = pod(dice.chance(25) ? otherNamespace() : name, "resident-" + others.size());
        pod.withObject("/spec").put("nodeName", nameOf(node));
        String phase = dice.oneOf("Running", "Running", "Running", "Pending");
        if (uses(Feature.FINISHED_RESIDENT, 10)) {
            phase = dice.oneOf("Succeeded", "Failed");
        } else if (uses(Feature.TERMINATING_RESIDENT, 12)) {
            pod.withObject("/metadata").put("deletionTimestamp", TERMINATING);
        }
        pod.withObject("/status").put("phase", phase);
        others.add(pod);
        return pod;
    }

    private ObjectNode pod(String namespace, String podName) {
        ObjectNode pod = Manifests.pod(namespace, podName);
        labels(pod)
                .setAll(object("app", dice.oneOf("web", "web", "web", "db"), "rev", dice.oneOf("1", "1", "2", null)));
        return pod;
    }

    /** Selects pods by the label "app", and leaves "rev" to matchLabelKeys. */
    ObjectNode podSelector() {
        return switch (dice.between(0, 7)) {
            case 0 -> object();
            case 1 -> expressions(object("key", "app", "operator", dice.oneOf("Exists", "Exists", "DoesNotExist")));
            case 2, 3 ->
                expressions(
                        object("key", "app", "operator", dice.oneOf("In", "NotIn"), "values", dice.few("web", "db")));
            default -> object("matchLabels", object("app", dice.oneOf("web", "web", "web", "db")));
        };
    }

    static ObjectNode expressions(ObjectNode... requirements) {
        return object("matchExpressions", List.of(requirements));
    }

    static ObjectNode container(String containerName) {
        return object("name", containerName, "image", "app");
    }

    static ObjectNode labels(ObjectNode object) {
        return object.withObject("/metadata/labels");
    }

    static String nameOf(ObjectNode object) {
        return object.at("/metadata/name").asString();
    }

    /** Takes name, value, name, value, and leaves out the fields whose value is null. */
    static ObjectNode object(Object... fields) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < fields.length; i += 2) {
            if (fields[i + 1] != null) {
                object.set((String) fields[i], Json.tree(fields[i + 1]));
            }
        }
        return object;
    }
}
