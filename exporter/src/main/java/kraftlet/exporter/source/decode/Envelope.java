package kraftlet.exporter.source.decode;

import java.util.Map;

/** What the API server puts around objects of any kind: lists, watch events, and the Status of a refusal. */
public final class Envelope {
    private static final Schema LIST_METADATA =
            Schema.EMPTY.text(2, "resourceVersion").text(3, "continue").integer(4, "remainingItemCount");

    private static final Schema EVENT_TYPE = Schema.EMPTY.text(1, "type");

    /** A Status, or a list without its items. */
    public static final Schema SCHEMA = Schema.json("apiVersion", "kind")
            .object(1, "metadata", LIST_METADATA)
            .text(3, "message")
            .text(4, "reason")
            .integer(6, "code");

    private Envelope() {}

    /** The schema of a watch event in JSON, whose object is of that kind or a Status. */
    public static Schema jsonEvent(Schema kind) {
        return Schema.json("type").and("object", kind.union(SCHEMA));
    }

    /** A watch event: its type, and an object of that kind or a Status. */
    public static Fields protobufEvent(Schema kind, Wire event) {
        String type = EVENT_TYPE.readProtobuf(event.copy()).text("type");
        Fields object =
                unwrap(type.equals("ERROR") ? SCHEMA : kind, event.find(2).find(1));
        return new Fields(Map.of("type", type, "object", object));
    }

    /** A list without its items, from the bytes of its metadata. */
    public static Fields protobufList(byte[] metadata) {
        return new Fields(Map.of("metadata", LIST_METADATA.readProtobuf(new Wire(metadata, 0, metadata.length))));
    }

    /** The Status that the API server explains a refusal with, in either encoding. */
    public static Fields status(byte[] bytes) {
        return Wire.hasMagic(bytes, 0, bytes.length)
                ? unwrap(SCHEMA, new Wire(bytes, 0, bytes.length))
                : SCHEMA.readJson(bytes, 0, bytes.length);
    }

    /** A whole object is a magic number, then its type as field 1 and its bytes as field 2. */
    static Fields unwrap(Schema schema, Wire wrapped) {
        wrapped.skipMagic();
        return schema.readProtobuf(wrapped.find(2));
    }
}
