package kraftlet.exporter.source.kinds;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of object is read. Its name, group and scope are those of its {@link ApiResource}.
 *
 * @param versions those whose fields the schema knows, the preferred one first
 * @param fieldSelector what the API server can leave out, or empty
 * @param schema all the fields that are read
 * @param protobuf those that are read of every protobuf object; the decoder reads the rest when it needs them. Null if
 *     the kind is read as JSON
 * @param wanted false for an object that is not to be decoded or kept
 */
public record KindReader(
        ApiResource resource,
        List<String> versions,
        String fieldSelector,
        Schema schema,
        @Nullable Schema protobuf,
        Predicate<Fields> wanted,
        Decoding decoding) {

    /** Makes the record, or throws a {@link BadInputException} that names the field that cannot be read. */
    public interface Decoding {
        ClusterObject decode(Key key, Fields object, Pool pool);
    }

    static KindReader json(ApiResource resource, Schema schema, Decoding decoding) {
        return new KindReader(resource, List.of(resource.version()), "", schema, null, object -> true, decoding);
    }

    static KindReader protobuf(ApiResource resource, Schema schema, Decoding decoding) {
        return protobuf(resource, schema, schema, decoding);
    }

    static KindReader protobuf(ApiResource resource, Schema all, Schema first, Decoding decoding) {
        return new KindReader(resource, List.of(resource.version()), "", all, first, object -> true, decoding);
    }

    public boolean hasProtobuf() {
        return protobuf != null;
    }

    KindReader orVersions(String... older) {
        List<String> all = Stream.concat(versions.stream(), Stream.of(older)).toList();
        return new KindReader(resource, all, fieldSelector, schema, protobuf, wanted, decoding);
    }

    KindReader only(String selector, Predicate<Fields> filter) {
        return new KindReader(resource, versions, selector, schema, protobuf, filter, decoding);
    }

    public boolean isWanted(Fields object) {
        return wanted.test(object.as(schema));
    }

    /** The key, or a {@link BadInputException} if the object has no name. */
    public Key key(Fields object) {
        Fields metadata = object.object("metadata");
        String name = metadata.text("name");
        if (name.isEmpty()) {
            throw metadata.bad("name", "is missing");
        }
        // A diagnosis looks up each pod's namespace and node, which is quickest where equal names are one object.
        return resource.isNamespaced()
                ? new Key(metadata.text("namespace", "default").intern(), name)
                : Key.of(name.intern());
    }

    public ClusterObject decode(Key key, Fields object, Pool pool) {
        return decoding.decode(key, object.as(schema), pool);
    }
}
