package kraftlet.exporter.source.decode;

import static kraftlet.exporter.source.decode.ConstraintsDecoder.REQUIRED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.source.decode.Tokens.Token;
import org.jspecify.annotations.Nullable;

/**
 * The fields worth reading. Everything else is passed over in the stream, so env values, commands and Secrets' data
 * are never held. A list's shape is that of its elements.
 */
public final class Shape {
    /** A scalar, or a list or map of scalars. */
    private static final Shape VALUES = new Shape(Map.of());

    private static final Shape REQUIREMENTS = of("key", "operator", "values");
    private static final Shape SELECTOR = of("matchLabels").with("matchExpressions", REQUIREMENTS);
    private static final Shape NODE_SELECTOR = of().with(
                    "nodeSelectorTerms",
                    of().with("matchExpressions", REQUIREMENTS).with("matchFields", REQUIREMENTS));

    private static final Shape POD_AFFINITY = of().with(
                    REQUIRED,
                    of("namespaces", "topologyKey", "matchLabelKeys", "mismatchLabelKeys")
                            .with("labelSelector", SELECTOR)
                            .with("namespaceSelector", SELECTOR));
    private static final Shape CONTAINER = of("name", "restartPolicy")
            .with("resources", of("requests", "limits"))
            .with("ports", of("containerPort", "hostPort", "hostIP", "protocol"));
    private static final Shape CONTAINER_STATE =
            of().with("waiting", of("reason")).with("terminated", of("reason", "exitCode"));
    private static final Shape CONTAINER_STATUS = of("name", "allocatedResources")
            .with("resources", of("requests"))
            .with("state", CONTAINER_STATE)
            .with("lastState", CONTAINER_STATE);

    private static final Shape METADATA = of(
                    "name",
                    "namespace",
                    "uid",
                    "resourceVersion",
                    "continue",
                    "labels",
                    "creationTimestamp",
                    "deletionTimestamp",
                    "finalizers")
            .with("ownerReferences", of("kind", "name", "controller"))
            .with(
                    "annotations",
                    of(
                            PodDecoder.MIRROR,
                            StorageDecoder.BIND_COMPLETED,
                            StorageDecoder.SELECTED_NODE,
                            StorageDecoder.BETA_CLASS));

    private static final Shape SPEC = of(
                    "unschedulable", "nodeName", "nodeSelector", "schedulerName", "overhead", "hostNetwork")
            .with("taints", of("key", "value", "effect"))
            .with("containers", CONTAINER)
            .with("initContainers", CONTAINER)
            .with("resources", of("requests"))
            .with("tolerations", of("key", "operator", "value", "effect"))
            .with("schedulingGates", of("name"))
            .with(
                    "volumes",
                    of("name").with("persistentVolumeClaim", of("claimName")).with("ephemeral", of()))
            .with(
                    "affinity",
                    of().with("nodeAffinity", of().with(REQUIRED, NODE_SELECTOR))
                            .with("podAffinity", POD_AFFINITY)
                            .with("podAntiAffinity", POD_AFFINITY))
            .with(
                    "topologySpreadConstraints",
                    of(
                                    "topologyKey",
                                    "whenUnsatisfiable",
                                    "maxSkew",
                                    "minDomains",
                                    "nodeAffinityPolicy",
                                    "nodeTaintsPolicy",
                                    "matchLabelKeys")
                            .with("labelSelector", SELECTOR))
            .with("runtime", of("class").with("sandbox", of()))
            .with("controller", of().with("schedulingGates", of("name")))
            .and("volumeName", "storageClassName", "volumeAttributesClassName", "volumeMode", "accessModes", "capacity")
            .with("selector", SELECTOR)
            .with("claimRef", of("namespace", "name", "uid"))
            .with("nodeAffinity", of().with("required", NODE_SELECTOR));

    private static final Shape STATUS = of("phase", "allocatable", "capacity", "suspended")
            .with("conditions", of("type", "status", "reason", "message", "lastTransitionTime"))
            .with("containerStatuses", CONTAINER_STATUS)
            .with("initContainerStatuses", CONTAINER_STATUS);

    /** Any object, list envelope or Status. One shape serves all kinds, because the kind may come last. */
    public static final Shape OBJECT = of("apiVersion", "kind", "code", "message", "provisioner", "volumeBindingMode")
            .with("allowedTopologies", of().with("matchLabelExpressions", REQUIREMENTS))
            .with("metadata", METADATA)
            .with("spec", SPEC)
            .with("status", STATUS);

    public static final Shape WATCH_EVENT = of("type").with("object", OBJECT);

    private final Map<String, Shape> fields;

    private Shape(Map<String, Shape> fields) {
        this.fields = fields;
    }

    private static Shape of(String... names) {
        return new Shape(Map.of()).and(names);
    }

    private Shape and(String... names) {
        Shape shape = this;
        for (String name : names) {
            shape = shape.with(name, VALUES);
        }
        return shape;
    }

    private Shape with(String name, Shape shape) {
        Map<String, Shape> more = new HashMap<>(fields);
        more.put(name, shape);
        return new Shape(more);
    }

    /** Reads one JSON object. */
    public Fields read(byte[] json, int offset, int length) {
        try (JsonTokens tokens = new JsonTokens(json, offset, length)) {
            if (tokens.next() != Token.OBJECT) {
                throw new SyntaxException(1, "not a JSON object");
            }
            return new Fields(readObject(tokens, 0));
        }
    }

    /** Reads the value of the field whose name was just read into {@code object}, or passes over it. */
    public void readField(Tokens tokens, String name, Map<String, Object> object) {
        readField(tokens, name, object, 0);
    }

    // Nesting is counted where the shape does not bound it, so that no input can overflow the stack.
    private void readField(Tokens tokens, String name, Map<String, Object> object, int nesting) {
        if (name.equals("<<") && nesting < 8) {
            merge(readValue(tokens, tokens.next(), nesting + 1), object);
            return;
        }
        Shape shape = this == VALUES ? VALUES : fields.get(name);
        if (shape == null) {
            tokens.skipValue();
            return;
        }
        Object value = shape.readValue(tokens, tokens.next(), this == VALUES ? nesting + 1 : 0);
        if (value != null || this == VALUES) {
            object.put(name, value == null ? "" : value);
        }
    }

    /** YAML's merge key: the object's own fields win, then the earlier of the merged ones. */
    private static void merge(@Nullable Object merged, Map<String, Object> object) {
        if (merged instanceof Map<?, ?> map) {
            map.forEach((name, value) -> object.putIfAbsent((String) name, value));
        } else if (merged instanceof List<?> list) {
            list.forEach(element -> merge(element, object));
        }
    }

    private @Nullable Object readValue(Tokens tokens, Token first, int nesting) {
        if (first == Token.TEXT || first == Token.NULL) {
            return first == Token.TEXT ? tokens.text() : null;
        }
        if (nesting >= 8) {
            skipRest(tokens);
            return List.of(List.of());
        }
        if (first == Token.OBJECT) {
            return readObject(tokens, nesting);
        }
        List<Object> elements = new ArrayList<>();
        for (Token token = tokens.next(); token != Token.END; token = tokens.next()) {
            Object element = readValue(tokens, token, nesting + 1);
            if (element != null) {
                elements.add(element);
            }
        }
        return elements;
    }

    private Map<String, Object> readObject(Tokens tokens, int nesting) {
        Map<String, Object> object = new HashMap<>();
        for (String name = nextName(tokens); name != null; name = nextName(tokens)) {
            readField(tokens, name, object, nesting);
        }
        return object;
    }

    /** The next field's name, or null at the end of the object. */
    public static @Nullable String nextName(Tokens tokens) {
        return switch (tokens.next()) {
            case END -> null;
            case TEXT, NULL -> tokens.text();
            default -> throw new SyntaxException(tokens.line(), "a field's name is not text");
        };
    }

    private static void skipRest(Tokens tokens) {
        for (int depth = 1; depth > 0; ) {
            depth += switch (tokens.next()) {
                case OBJECT, ARRAY -> 1;
                case END, END_OF_INPUT -> -1;
                default -> 0;
            };
        }
    }
}
