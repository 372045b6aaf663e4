package kraftlet.exporter.source.decode;

import static kraftlet.exporter.source.decode.ConstraintsDecoder.REQUIRED;

import java.util.Map;

/**
 * Reads pods from the API server's protobuf encoding, in which an unread field costs nothing to pass over. Pods are
 * nearly all of a cluster's bytes, so every other resource stays with JSON. The fields are those of {@link Shape}, and
 * the numbers those of Kubernetes' generated.proto files, which never change.
 */
public final class PodProtobuf {

    private static final Message PRESENT = new Message();

    private static final Message REQUIREMENT =
            new Message().text(1, "key").text(2, "operator").texts(3, "values");
    private static final Message SELECTOR =
            new Message().textMap(1, "matchLabels").objects(2, "matchExpressions", REQUIREMENT);
    private static final Message NODE_TERM =
            new Message().objects(1, "matchExpressions", REQUIREMENT).objects(2, "matchFields", REQUIREMENT);
    private static final Message NODE_AFFINITY =
            new Message().object(1, REQUIRED, new Message().objects(1, "nodeSelectorTerms", NODE_TERM));
    private static final Message POD_TERM = new Message()
            .object(1, "labelSelector", SELECTOR)
            .texts(2, "namespaces")
            .text(3, "topologyKey")
            .object(4, "namespaceSelector", SELECTOR)
            .texts(5, "matchLabelKeys")
            .texts(6, "mismatchLabelKeys");
    private static final Message POD_AFFINITY = new Message().objects(1, REQUIRED, POD_TERM);
    private static final Message AFFINITY = new Message()
            .object(1, "nodeAffinity", NODE_AFFINITY)
            .object(2, "podAffinity", POD_AFFINITY)
            .object(3, "podAntiAffinity", POD_AFFINITY);
    private static final Message SPREAD = new Message()
            .integer(1, "maxSkew")
            .text(2, "topologyKey")
            .text(3, "whenUnsatisfiable")
            .object(4, "labelSelector", SELECTOR)
            .integer(5, "minDomains")
            .text(6, "nodeAffinityPolicy")
            .text(7, "nodeTaintsPolicy")
            .texts(8, "matchLabelKeys");
    private static final Message TOLERATION =
            new Message().text(1, "key").text(2, "operator").text(3, "value").text(4, "effect");

    // The API server has already turned limits into requests, so they need not be read.
    private static final Message REQUESTS = new Message().quantities(2, "requests");
    private static final Message PORT = new Message()
            .integer(2, "hostPort")
            .integer(3, "containerPort")
            .text(4, "protocol")
            .text(5, "hostIP");
    private static final Message CONTAINER = new Message()
            .text(1, "name")
            .objects(6, "ports", PORT)
            .object(8, "resources", REQUESTS)
            .text(24, "restartPolicy");
    private static final Message VOLUME_SOURCE = new Message()
            .object(10, "persistentVolumeClaim", new Message().text(1, "claimName"))
            .object(29, "ephemeral", PRESENT);
    private static final Message SPEC = new Message()
            .objects(1, "volumes", new Message().text(1, "name").inline(2, VOLUME_SOURCE))
            .objects(2, "containers", CONTAINER)
            .textMap(7, "nodeSelector")
            .text(10, "nodeName")
            .flag(11, "hostNetwork")
            .object(18, "affinity", AFFINITY)
            .text(19, "schedulerName")
            .objects(20, "initContainers", CONTAINER)
            .objects(22, "tolerations", TOLERATION)
            .quantities(32, "overhead")
            .objects(33, "topologySpreadConstraints", SPREAD)
            .objects(38, "schedulingGates", new Message().text(1, "name"))
            .object(40, "resources", REQUESTS);

    private static final Message STATE = new Message()
            .object(1, "waiting", new Message().text(1, "reason"))
            .object(3, "terminated", new Message().integer(1, "exitCode").text(3, "reason"));
    private static final Message CONTAINER_STATUS = new Message()
            .text(1, "name")
            .object(2, "state", STATE)
            .object(3, "lastState", STATE)
            .quantities(10, "allocatedResources")
            .object(11, "resources", REQUESTS);
    private static final Message CONDITION = new Message()
            .text(1, "type")
            .text(2, "status")
            .time(4, "lastTransitionTime")
            .text(5, "reason")
            .text(6, "message");
    private static final Message STATUS = new Message()
            .text(1, "phase")
            .objects(2, "conditions", CONDITION)
            .objects(8, "containerStatuses", CONTAINER_STATUS)
            .objects(10, "initContainerStatuses", CONTAINER_STATUS);

    private static final Message METADATA = new Message()
            .text(1, "name")
            .text(3, "namespace")
            .text(6, "resourceVersion")
            .time(8, "creationTimestamp")
            .time(9, "deletionTimestamp")
            .textMap(11, "labels")
            .entry(12, "annotations", PodDecoder.MIRROR)
            .objects(
                    13,
                    "ownerReferences",
                    new Message().text(1, "kind").text(3, "name").flag(6, "controller"))
            .texts(14, "finalizers");
    private static final Message POD = new Message()
            .object(1, "metadata", METADATA)
            .object(2, "spec", SPEC)
            .object(3, "status", STATUS);

    private static final Message LIST_METADATA =
            new Message().text(2, "resourceVersion").text(3, "continue");
    private static final Message ERROR = new Message().text(3, "message").integer(6, "code");

    /** What wraps a whole object: its kind, then its bytes. */
    private static final Message WRAPPER = new Message()
            .inline(1, new Message().text(2, "kind"))
            .bytes(2, "object", (wire, sofar) -> ("Status".equals(sofar.get("kind")) ? ERROR : POD).read(wire));

    private static final Message EVENT =
            new Message().text(1, "type").inline(2, new Message().bytes(1, "object", (wire, sofar) -> unwrap(wire)));

    private PodProtobuf() {}

    /** An item of a list. */
    public static Fields pod(byte[] bytes, int offset, int length) {
        return new Fields(POD.read(new Wire(bytes, offset, length)));
    }

    public static Fields event(byte[] bytes, int offset, int length) {
        return new Fields(EVENT.read(new Wire(bytes, offset, length)));
    }

    /** The body of a refusal. */
    public static Fields status(byte[] bytes) {
        return new Fields((Map<?, ?>) unwrap(new Wire(bytes, 0, bytes.length)));
    }

    /** A list without its items, from the bytes of its metadata. */
    public static Fields list(byte[] metadata) {
        return new Fields(Map.of("metadata", LIST_METADATA.read(new Wire(metadata, 0, metadata.length))));
    }

    private static Object unwrap(Wire wire) {
        wire.skipMagic();
        return WRAPPER.read(wire).getOrDefault("object", Map.of());
    }
}
