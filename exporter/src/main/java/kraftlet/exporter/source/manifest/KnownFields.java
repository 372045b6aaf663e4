package kraftlet.exporter.source.manifest;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.manifest.ObjectTrees.Bare;
import org.jspecify.annotations.Nullable;

/** Refuses a field that Kubernetes does not know, or a value of the wrong type, as kubectl does. fabric8's model is the list of those that it knows. */
final class KnownFields {
    private static final String MODEL = "io.fabric8.kubernetes.api.model.";

    /** The model's package for each built-in version that manifests commonly hold. Custom resources may be newer than it. */
    private static final Map<String, String> PACKAGES = new TreeMap<>(Map.of(
                    "v1",
                    "",
                    "apps/v1",
                    "apps.",
                    "batch/v1",
                    "batch.v1.",
                    "autoscaling/v1",
                    "autoscaling.v1.",
                    "autoscaling/v2",
                    "autoscaling.v2.",
                    "policy/v1",
                    "policy.v1.",
                    "networking.k8s.io/v1",
                    "networking.v1.",
                    "rbac.authorization.k8s.io/v1",
                    "rbac.",
                    "scheduling.k8s.io/v1",
                    "scheduling.v1.",
                    "node.k8s.io/v1",
                    "node.v1."))
            .descendingMap();

    private static final ClassValue<Map<String, Type>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Type> computeValue(Class<?> type) {
            Map<String, Type> fields = new HashMap<>();
            for (Field field : type.getDeclaredFields()) {
                JsonProperty property = field.getAnnotation(JsonProperty.class);
                if (property != null) {
                    fields.put(property.value(), field.getGenericType());
                }
            }
            return fields;
        }
    };

    private final List<Part> parts = new ArrayList<>();

    private KnownFields() {}

    /** An object within a manifest's object, by the name of its type in Kubernetes' API. */
    record Part(String type, String path, Fields fields) {
        String pathOf(String field) {
            return path.isEmpty() ? field : path + "." + field;
        }

        BadInputException bad(String field, String problem) {
            return new BadInputException(pathOf(Text.clip(field, 128)) + ": " + problem);
        }
    }

    /** The object and all those within it; none if its kind is not one whose fields are known. */
    static List<Part> check(String apiVersion, String kind, Map<?, ?> object) {
        KnownFields walk = new KnownFields();
        PACKAGES.entrySet().stream()
                .filter(version -> apiVersion.isEmpty() || apiVersion.equals(version.getKey()))
                .flatMap(version -> Stream.ofNullable(find(version.getValue(), kind)))
                .findFirst()
                .ifPresent(type -> walk.check(object, type, ""));
        return walk.parts;
    }

    /** For a custom workload, whose pod template may have fields of its own but whose containers are Kubernetes'. */
    static void checkContainers(@Nullable Object containers, String path) {
        if (containers instanceof List<?> list) {
            new KnownFields().checkEach(list, Container.class, path);
        }
    }

    private static @Nullable Class<?> find(String inPackage, String kind) {
        try {
            Class<?> type = kind.matches("[A-Z][A-Za-z]{0,62}")
                    ? Class.forName(MODEL + inPackage + kind, false, KnownFields.class.getClassLoader())
                    : Object.class;
            return HasMetadata.class.isAssignableFrom(type) ? type : null;
        } catch (ClassNotFoundException | NoClassDefFoundError notBuiltIn) {
            return null;
        }
    }

    private void check(Object value, Type type, String path) {
        if (value.equals(ObjectTrees.UNREAD)) {
            return;
        }
        if (type instanceof ParameterizedType generic) {
            Type[] inner = generic.getActualTypeArguments();
            expect(
                    inner.length == 1 ? value instanceof List : value instanceof Map,
                    path,
                    inner.length == 1 ? "a list" : "an object");
            if (value instanceof List<?> list) {
                checkEach(list, inner[0], path);
            } else {
                ((Map<?, ?>) value)
                        .forEach((key, one) -> check(one, inner[1], path + "." + Text.clip(key.toString(), 128)));
            }
        } else if (type.equals(String.class)) {
            expect(value instanceof String, path, value instanceof Bare ? "text; put it in quotes" : "text");
        } else if (type.equals(Boolean.class)) {
            expect(
                    value instanceof Bare bare && Character.isLetter(bare.text().charAt(0)),
                    path,
                    "true or false, with no quotes");
        } else if (type.equals(Integer.class) || type.equals(Long.class)) {
            expect(
                    value instanceof Bare bare && ObjectTrees.whole(bare.text()).isPresent(),
                    path,
                    "a whole number, with no quotes");
        } else if (type.equals(IntOrString.class)) {
            expect(
                    value instanceof Bare
                            || (value instanceof String text
                                    && ObjectTrees.whole(text).isEmpty()),
                    path,
                    "a number with no quotes, a name or a percentage");
        } else if (type.equals(Quantity.class)) {
            expect(value instanceof Bare || value instanceof String, path, "a quantity");
        } else if (type instanceof Class<?> model && !FIELDS.get(model).isEmpty()) {
            expect(value instanceof Map, path, "an object");
            checkFields((Map<?, ?>) value, model, path);
        }
    }

    private static void expect(boolean isSo, String path, String what) {
        if (!isSo) {
            throw new BadInputException(path + ": expected " + what);
        }
    }

    private void checkFields(Map<?, ?> object, Class<?> model, String path) {
        Map<String, Type> known = FIELDS.get(model);
        Part part = new Part(model.getSimpleName(), path, new Fields(object));
        parts.add(part);
        object.forEach((name, inner) -> {
            String field = part.pathOf(Text.clip(name.toString(), 64));
            Type innerType = known.get(name);
            if (innerType == null) {
                throw new BadInputException(
                        "unknown field \"" + field + "\"" + suggestion(name.toString(), known.keySet()));
            }
            check(inner, innerType, field);
        });
    }

    private void checkEach(List<?> list, Type type, String path) {
        for (int i = 0; i < list.size(); i++) {
            check(list.get(i), type, path + "[" + i + "]");
        }
    }

    private static String suggestion(String name, Set<String> known) {
        return known.stream()
                .filter(field -> field.equalsIgnoreCase(name)
                        || field.equalsIgnoreCase(name + "s")
                        || name.equalsIgnoreCase(field + "s"))
                .findFirst()
                .map(field -> "; did you mean \"" + field + "\"?")
                .orElse("");
    }
}
