package kraftlet.exporter.source.decode;

import java.util.Map;
import kraftlet.exporter.source.kinds.Kinds;
import org.jspecify.annotations.Nullable;

/** Reads the fields of any kind from JSON or YAML. {@link Schema} does so for one kind, and for protobuf too. */
public final class Shape {
    /** Any object, list envelope or Status. */
    public static final Shape OBJECT = new Shape(Kinds.anyObject());

    public static final Shape WATCH_EVENT = new Shape(Schema.json("type").and("object", OBJECT.schema));

    private final Schema schema;

    private Shape(Schema schema) {
        this.schema = schema;
    }

    /** Reads one JSON object. */
    public Fields read(byte[] json, int offset, int length) {
        return schema.readJson(json, offset, length).unchecked();
    }

    /** Reads the value of the field whose name was just read into {@code object}, or passes over it. */
    public void readField(Tokens tokens, String name, Map<String, Object> object) {
        schema.readField(tokens, name, object);
    }

    /** The next field's name, or null at the end of the object. */
    public static @Nullable String nextName(Tokens tokens) {
        return tokens.nextName();
    }
}
