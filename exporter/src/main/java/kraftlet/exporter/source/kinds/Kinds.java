package kraftlet.exporter.source.kinds;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.source.decode.Envelope;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/** Every kind that is read. */
public final class Kinds {
    private static final Map<ApiResource, KindReader> BY_RESOURCE = new EnumMap<>(ApiResource.class);

    static {
        Stream.of(
                        ClusterKinds.ALL,
                        PlatformKinds.ALL,
                        List.of(PodKind.KIND, EventKind.KIND, LeaseKind.KIND),
                        StorageKinds.ALL,
                        CsiKinds.ALL,
                        ControllerKinds.ALL,
                        DeviceKinds.ALL,
                        AdmissionKinds.ALL)
                .flatMap(List::stream)
                .forEach(kind -> BY_RESOURCE.put(kind.resource(), kind));
    }

    /** In the order of their resources. */
    public static final List<KindReader> ALL = List.copyOf(BY_RESOURCE.values());

    private Kinds() {}

    public static KindReader of(ApiResource resource) {
        return requireNonNull(BY_RESOURCE.get(resource), resource.plural());
    }

    /** The kind of an object in a file, in any version. Null if such objects are not read. */
    public static @Nullable KindReader find(String apiVersion, String kind) {
        ApiResource resource =
                ApiResource.of(apiVersion.startsWith(EventKind.OTHER_GROUP + "/") ? "v1" : apiVersion, kind);
        return resource == null ? null : of(resource);
    }

    /** A new schema with the fields of every kind, for files, where an object's kind may come last. */
    public static Schema anyObject() {
        return ALL.stream().map(KindReader::schema).reduce(Envelope.SCHEMA, Schema::union);
    }
}
