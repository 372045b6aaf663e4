package kraftlet.tools.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import kraftlet.tools.bench.Pod.Stage;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The cluster's objects as JSON, each a function of its index. Running pods go round the nodes; every tenth node is a
 * kraftlet and holds instances. A stuck workload is the next rollout of a running Deployment.
 */
final class Blueprint {
    /** What the stuck workloads are stuck on, in turn. */
    static final List<String> WORKLOAD_CAUSES = List.of(
            "pod_anti_affinity", "topology_spread", "insufficient_capacity", "no_matching_node", "untolerated_taint");

    private static final Instant BUILT = Instant.parse("2025-01-01T00:00:00Z");
    private static final JsonMapper JSON = new JsonMapper();
    private static final Template POD = template("pod");
    private static final Template STATUS = template("status");
    private static final Template NODE = template("node");
    private static final Template CONTROLLER = template("controller");

    private final Shape shape;
    private final String managedFields;

    Blueprint(Shape shape) {
        this.shape = shape;
        this.managedFields = fieldsOf(JSON.readTree(pod(Pod.initial(shape, 0)))).toString();
    }

    String namespace(int index) {
        return """
                {"kind":"Namespace","apiVersion":"v1","metadata":{"name":"ns-%d",\
                "labels":{"resourcemanager.miloapis.com/project-name":"project-%<d"}}}""".formatted(index);
    }

    String node(int index) {
        boolean gpu = index % 50 == 0;
        Map<String, Object> values = new HashMap<>();
        values.put("name", nodeName(index));
        values.put("uid", uid(-1L - index));
        values.put("created", BUILT);
        values.put("zone", index % 3);
        values.put("kraftlet", isKraftlet(index));
        values.put("gpu", gpu);
        values.put("pool", isKraftlet(index) ? "kraftlet" : gpu ? "gpu" : "general");
        values.put("cores", isKraftlet(index) ? 64 : 32);
        values.put("hostIp", address(0, index));
        values.put("pressures", List.of("Memory", "Disk", "PID"));
        values.put(
                "images",
                IntStream.range(0, 20).mapToObj(i -> digest(index + i)).toList());
        return NODE.execute(values);
    }

    /** The Deployment of that index, or its ReplicaSet. */
    String controller(String kind, int app) {
        Map<String, Object> values = values(Pod.initial(shape, app * Shape.REPLICAS));
        values.put("kind", kind);
        values.put("replicaSet", kind.equals("ReplicaSet"));
        values.put("deploymentUid", uid(Long.MIN_VALUE + app));
        // A tenth of the pods with its number are instances.
        values.put("replicas", Shape.REPLICAS * 9 / 10);
        return CONTROLLER.execute(values);
    }

    /** As a client sends it. */
    String pod(Pod pod) {
        return render(values(pod));
    }

    /** As an API server returns it, with the metadata that it adds. */
    String storedPod(Pod pod, long resourceVersion) {
        Map<String, Object> values = values(pod);
        values.put("stored", """
                "uid":"%s","resourceVersion":"%d","generation":1,"creationTimestamp":"%s","managedFields":[{\
                "manager":"bench","operation":"Update","apiVersion":"v1","fieldsType":"FieldsV1","fieldsV1":%s}],\
                """.formatted(values.get("uid"), resourceVersion, values.get("created"), managedFields));
        return render(values);
    }

    String status(Pod pod) {
        return STATUS.execute(values(pod));
    }

    String nameOf(Pod pod) {
        return (String) values(pod).get("name");
    }

    String namespaceOf(Pod pod) {
        return (String) values(pod).get("namespace");
    }

    String uidOf(Pod pod) {
        return (String) values(pod).get("uid");
    }

    String nodeOf(Pod pod) {
        return nodeName(pod.index() % shape.nodes());
    }

    private static String render(Map<String, Object> values) {
        values.put("status", STATUS.execute(values));
        return POD.execute(values);
    }

    private Map<String, Object> values(Pod pod) {
        Map<String, Object> values = new HashMap<>();
        int index = pod.index();
        int stuck = index - shape.running();
        int app;
        boolean instance;
        if (stuck < 0) {
            app = index / Shape.REPLICAS;
            instance = isKraftlet(index % shape.nodes());
            values.put("millicores", instance ? 1000 : 200 + app % 10 * 10);
            if (!instance && app % 10 == 9) {
                values.put("apartBy", "kubernetes.io/hostname");
            }
        } else {
            app = stuck / shape.stuckPerWorkload();
            instance = app >= shape.stuckWorkloads();
            values.put("millicores", instance ? 48_000 + app : 250 + app);
            if (!instance) {
                values.putAll(constraintFor(WORKLOAD_CAUSES.get(app % WORKLOAD_CAUSES.size()), app));
            }
        }
        String appName = (instance ? "sandbox-" : "service-") + app;
        String hash = digest(stuck < 0 ? app : ~app).substring(0, 10);
        long identity = (long) pod.life() << 32 | index;
        Instant created = BUILT.plusSeconds((long) index + pod.life());
        values.put("instance", instance);
        values.put("app", appName);
        values.put("hash", hash);
        values.put("name", appName + (instance ? "" : "-" + hash) + "-" + Integer.toString(index, 36));
        values.put("namespace", "ns-" + app % shape.namespaces());
        values.put("uid", uid(identity));
        values.put("ownerUid", uid(hash.hashCode()));
        values.put("digest", digest(app));
        values.put("revision", pod.revision());
        values.put("created", created);
        values.put("started", created.plusSeconds(pod.revision()));
        values.put("containerId", digest(identity + pod.revision()));
        values.put("hostIp", address(0, index % shape.nodes()));
        values.put("podIp", address(64, index));
        values.put("nodes", shape.nodes());
        values.put("running", pod.stage() == Stage.RUNNING);
        values.put("rejected", pod.stage() == Stage.REJECTED);
        if (pod.stage() == Stage.BOUND || pod.stage() == Stage.RUNNING) {
            values.put("node", nodeOf(pod));
        }
        return values;
    }

    private static Map<String, Object> constraintFor(String cause, int app) {
        return switch (cause) {
            case "pod_anti_affinity" -> Map.of("apartBy", "topology.kubernetes.io/zone");
            case "topology_spread" -> Map.of("spread", true);
            case "insufficient_capacity" -> Map.of("millicores", 30_000 + app);
            case "no_matching_node" -> Map.of("pool", "highmem");
            case "untolerated_taint" -> Map.of("pool", "gpu");
            default -> throw new IllegalArgumentException(cause);
        };
    }

    /** The outline of an object, in the notation of metadata.managedFields. */
    private static ObjectNode fieldsOf(JsonNode node) {
        ObjectNode fields = JSON.createObjectNode();
        node.properties().forEach(field -> fields.set("f:" + field.getKey(), fieldsOf(field.getValue())));
        if (node.isArray()) {
            for (JsonNode item : node) {
                JsonNode key = item.has("name") ? item.get("name") : item.get("type");
                if (key != null) {
                    fields.set("k:{\"name\":" + key + "}", fieldsOf(item).set(".", JSON.createObjectNode()));
                }
            }
        }
        return fields;
    }

    private static boolean isKraftlet(int node) {
        return node % 10 == 9;
    }

    private static String nodeName(int index) {
        return (isKraftlet(index) ? "kraftlet-" : "worker-") + index;
    }

    private static String address(int network, int index) {
        return "10." + (network + (index >> 16)) + "." + (index >> 8 & 255) + "." + (index & 255);
    }

    private static String uid(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    private static String digest(long seed) {
        byte[] bytes = new byte[32];
        new SplittableRandom(seed).nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Templates are indented for people; an API server sends no white space. */
    private static Template template(String name) {
        try (InputStream in = Blueprint.class.getResourceAsStream(name + ".mustache")) {
            String compact = new String(in.readAllBytes(), UTF_8).replaceAll("\n *", "");
            return Mustache.compiler()
                    .withDelims("<% %>")
                    .escapeHTML(false)
                    .defaultValue("")
                    .compile(compact);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
