package kraftlet.exporter.source.decode;

import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.source.kinds.Kinds;

/** Decodes objects, from the API server and from dumps alike. One thread uses one decoder. */
public final class Decoder {
    private final Pool pool = new Pool();

    /** The key, or a {@link BadInputException} if the object has no name. */
    public Key key(Resource resource, Fields object) {
        return Kinds.of(resource).key(object);
    }

    /** The record, or a {@link BadInputException} that names the field that cannot be read. */
    public ClusterObject decode(Resource resource, Key key, Fields object) {
        return Kinds.of(resource).decode(key, object, pool);
    }
}
