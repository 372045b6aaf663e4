package kraftlet.exporter.source.decode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields that are read of an object, each with its JSON name and its protobuf number. Everything else is passed
 * over in the stream. A list's schema is that of its elements.
 * The numbers are those of Kubernetes' generated.proto files, which never change.
 */
public final class Schema {
    /** An object of which only the presence matters, and the start of every other schema. */
    public static final Schema EMPTY = new Schema(List.of());

    /** The number of a field that is read only from JSON and YAML. */
    static final int NO_NUMBER = 0;

    enum Type {
        TEXT,
        TEXTS,
        INTEGER(Wire.VARINT),
        INTEGERS(Wire.VARINT),
        FLAG(Wire.VARINT),
        TIME,
        TEXT_MAP,
        QUANTITIES,
        /** A map of which only the keys in the field's schema are read. */
        ENTRIES,
        OBJECT,
        OBJECTS,
        /** Whatever JSON holds there. */
        ANY;

        final int wireType;

        Type() {
            this(Wire.BYTES);
        }

        Type(int wireType) {
            this.wireType = wireType;
        }
    }

    /**
     * A declared field.
     *
     * @param index its place among the values of a protobuf message
     * @param within the number of the embedded message that protobuf puts it in, if any
     * @param schema null where the whole value is read
     */
    record Field(
            String name,
            int index,
            Type type,
            int number,
            int within,
            @Nullable Schema schema) {}

    private final List<Field> fields;
    private final Map<String, Field> byName = new HashMap<>();
    private final @Nullable Field[] byNumber;
    private final @Nullable Field[] embeddedByNumber;
    private long numbers;
    private long embeddedNumbers;

    private Schema(List<Field> fields) {
        this.fields = fields;
        int highest = 0;
        int within = NO_NUMBER;
        for (Field field : fields) {
            highest = Math.max(highest, field.number);
            within = Math.max(within, field.within);
        }
        if (highest >= Long.SIZE) {
            throw new IllegalArgumentException("field " + highest + " has no bit");
        }

        byNumber = new Field[highest + 1];
        embeddedByNumber = new Field[within == NO_NUMBER ? 0 : highest + 1];
        for (Field field : fields) {
            if (byName.put(field.name, field) != null) {
                throw new IllegalArgumentException(field.name + " is declared twice");
            }
            if (field.number != NO_NUMBER) {
                (field.within == NO_NUMBER ? byNumber : embeddedByNumber)[field.number] = field;
                numbers |= 1L << (field.within == NO_NUMBER ? field.number : field.within);
                embeddedNumbers |= field.within == NO_NUMBER ? 0 : 1L << field.number;
            }
        }
    }

    /** Fields that are read only from JSON and YAML, each with its whole value. */
    public static Schema json(String... names) {
        return EMPTY.and(names);
    }

    /** More fields that are read only from JSON and YAML, each with its whole value. */
    public Schema and(String... names) {
        Schema schema = this;
        for (String name : names) {
            schema = schema.plus(name, Type.ANY, NO_NUMBER, null);
        }
        return schema;
    }

    /** An object, or a list of objects, that is read only from JSON and YAML. */
    public Schema and(String name, Schema schema) {
        return plus(name, Type.OBJECT, NO_NUMBER, schema);
    }

    public Schema text(int number, String name) {
        return plus(name, Type.TEXT, number, null);
    }

    public Schema texts(int number, String name) {
        return plus(name, Type.TEXTS, number, null);
    }

    public Schema integer(int number, String name) {
        return plus(name, Type.INTEGER, number, null);
    }

    /** Repeated and not packed. They are read with {@link Fields#texts}. */
    public Schema integers(int number, String name) {
        return plus(name, Type.INTEGERS, number, null);
    }

    public Schema flag(int number, String name) {
        return plus(name, Type.FLAG, number, null);
    }

    public Schema time(int number, String name) {
        return plus(name, Type.TIME, number, null);
    }

    public Schema textMap(int number, String name) {
        return plus(name, Type.TEXT_MAP, number, null);
    }

    public Schema quantities(int number, String name) {
        return plus(name, Type.QUANTITIES, number, null);
    }

    /** Of a map, only the entries with these keys. */
    public Schema entries(int number, String name, String... keys) {
        return plus(name, Type.ENTRIES, number, json(keys));
    }

    public Schema object(int number, String name, Schema schema) {
        return plus(name, Type.OBJECT, number, schema);
    }

    public Schema objects(int number, String name, Schema schema) {
        return plus(name, Type.OBJECTS, number, schema);
    }

    /** Fields that protobuf puts in a message of their own, and JSON in this object. An object has one such at most. */
    public Schema embed(int number, Schema schema) {
        List<Field> more = new ArrayList<>(fields);
        for (Field field : schema.fields) {
            more.add(new Field(field.name, more.size(), field.type, field.number, number, field.schema));
        }
        return new Schema(more);
    }

    private Schema plus(String name, Type type, int number, @Nullable Schema schema) {
        List<Field> more = new ArrayList<>(fields);
        more.add(new Field(name, more.size(), type, number, NO_NUMBER, schema));
        return new Schema(more);
    }

    /** The fields of both. Protobuf can be read by it only if both describe the same message. */
    public Schema union(Schema other) {
        List<Field> all = new ArrayList<>();
        for (Field field : fields) {
            Field twin = other.byName.get(field.name);
            Schema schema = field.schema;
            if (twin != null) {
                schema = schema == null || twin.schema == null ? null : schema.union(twin.schema);
            }
            all.add(new Field(field.name, all.size(), field.type, field.number, field.within, schema));
        }
        for (Field field : other.fields) {
            if (!byName.containsKey(field.name)) {
                all.add(new Field(field.name, all.size(), field.type, field.number, field.within, field.schema));
            }
        }
        return new Schema(all);
    }

    /** Reads one JSON object. */
    public Fields readJson(byte[] bytes, int offset, int length) {
        try (JsonTokens tokens = new JsonTokens(bytes, offset, length)) {
            if (tokens.next() != Tokens.Token.OBJECT) {
                throw new SyntaxException(1, "not a JSON object");
            }
            return view(TreeReader.object(this, tokens, 0));
        }
    }

    /** Reads the value of the field whose name was just read into {@code object}, or passes over it. */
    public void readField(Tokens tokens, String name, Map<String, Object> object) {
        TreeReader.field(this, tokens, name, object, 0);
    }

    /** Fields that were read from JSON or YAML, by this schema or a wider one. */
    public Fields view(Map<?, ?> values) {
        return new Fields(values, this, null, "");
    }

    public Fields readProtobuf(Wire message) {
        return new Fields(this, message);
    }

    List<Field> fields() {
        return fields;
    }

    @Nullable
    Field field(String name) {
        return byName.get(name);
    }

    /** Null for the number of the embedded message itself. */
    @Nullable
    Field field(int number, boolean inEmbedded) {
        @Nullable Field[] table = inEmbedded ? embeddedByNumber : byNumber;
        return number < table.length ? table[number] : null;
    }

    /** A bit for each number that is read. */
    long numbers(boolean inEmbedded) {
        return inEmbedded ? embeddedNumbers : numbers;
    }
}
