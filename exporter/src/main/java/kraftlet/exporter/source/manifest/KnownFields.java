package kraftlet.exporter.source.manifest;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** Refuses a field that Kubernetes does not know, as kubectl does. fabric8's model is the list of those that it knows. */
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

    private KnownFields() {}

    /** Says whether the kind is one whose fields are known. */
    static boolean check(String apiVersion, String kind, Map<?, ?> object) {
        for (Map.Entry<String, String> version : PACKAGES.entrySet()) {
            Class<?> type =
                    apiVersion.isEmpty() || apiVersion.equals(version.getKey()) ? find(version.getValue(), kind) : null;
            if (type != null) {
                check(object, type, "");
                return true;
            }
        }
        return false;
    }

    /** For a custom workload, whose pod template may have fields of its own but whose containers are Kubernetes'. */
    static void checkContainers(@Nullable Object containers, String path) {
        if (containers instanceof List<?> list) {
            checkEach(list, Container.class, path);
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

    private static void check(@Nullable Object value, Type type, String path) {
        if (value instanceof List<?> list
                && type instanceof ParameterizedType generic
                && generic.getRawType().equals(List.class)) {
            checkEach(list, generic.getActualTypeArguments()[0], path);
        } else if (value instanceof Map<?, ?> object
                && type instanceof Class<?> model
                && !FIELDS.get(model).isEmpty()) {
            Map<String, Type> known = FIELDS.get(model);
            object.forEach((name, inner) -> {
                String field = (path.isEmpty() ? "" : path + ".") + Text.clip(name.toString(), 64);
                Type innerType = known.get(name);
                if (innerType == null) {
                    throw new BadInputException(
                            "unknown field \"" + field + "\"" + suggestion(name.toString(), known.keySet()));
                }
                check(inner, innerType, field);
            });
        }
    }

    private static void checkEach(List<?> list, Type type, String path) {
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
