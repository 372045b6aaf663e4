package kraftlet.exporter.source.decode;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.source.decode.Schema.Field;
import org.jspecify.annotations.Nullable;

/** Reads a schema's fields from a protobuf message, into an array by their index. An unread field costs a jump. */
final class MessageReader {
    private static final long LATEST_SECOND = 1L << 40;

    private MessageReader() {}

    static @Nullable Object[] read(Schema schema, Wire message) {
        @Nullable Object[] values = new Object[schema.fields().size()];
        read(schema, message, values, false);
        return values;
    }

    private static void read(Schema schema, Wire wire, @Nullable Object[] values, boolean embedded) {
        long wanted = schema.numbers(embedded);
        for (int tag = wire.next(wanted); tag != 0; tag = wire.next(wanted)) {
            Field field = schema.field(tag >>> 3, embedded);
            if ((tag & 7) != (field == null ? Wire.BYTES : field.type().wireType)) {
                throw Wire.broken();
            }
            if (field == null) {
                int outer = wire.enter();
                read(schema, wire, values, true);
                wire.leave(outer);
            } else {
                values[field.index()] = value(field, wire, values[field.index()]);
            }
        }
    }

    /** Reads one occurrence. A list or a map has one for each element, and grows. */
    private static @Nullable Object value(Field field, Wire wire, @Nullable Object soFar) {
        return switch (field.type()) {
            case TEXT -> unlessEmpty(wire.text());
            case TEXTS -> append(soFar, wire.text());
            case INTEGER -> Long.valueOf(wire.varint());
            case INTEGERS -> append(soFar, Long.toString(wire.varint()));
            case FLAG -> Boolean.valueOf(wire.varint() != 0);
            case ANY -> throw new IllegalStateException(field.name() + " has no protobuf type");
            default -> message(field, wire, soFar);
        };
    }

    private static @Nullable Object message(Field field, Wire wire, @Nullable Object soFar) {
        int outer = wire.enter();
        Object value = switch (field.type()) {
            case TIME -> time(wire);
            case OBJECT -> read(requireNonNull(field.schema()), wire);
            case OBJECTS -> append(soFar, read(requireNonNull(field.schema()), wire));
            default -> entry(field, wire, soFar);
        };
        wire.leave(outer);
        return value;
    }

    /** Protobuf sends the empty strings that JSON leaves out. */
    private static @Nullable String unlessEmpty(String text) {
        return text.isEmpty() ? null : text;
    }

    /** Whole seconds. An unset time is an empty message. */
    private static Instant time(Wire time) {
        long seconds = time.hasMore() && time.varint() == 1 << 3 ? time.varint() : 0;
        return Instant.ofEpochSecond(Math.max(0, Math.min(seconds, LATEST_SECOND)));
    }

    /** Each entry of a map is a message of its own: the key, then the value. */
    @SuppressWarnings("unchecked") // Only this method stores anything for a map's field.
    private static @Nullable Object entry(Field field, Wire entry, @Nullable Object soFar) {
        if (entry.varint() != (1 << 3 | Wire.BYTES)) {
            throw Wire.broken();
        }
        String key = entry.text();
        Schema wanted = field.schema();
        if (wanted != null && wanted.field(key) == null) {
            return soFar;
        }
        String value = "";
        if (entry.hasMore() && entry.varint() == (2 << 3 | Wire.BYTES)) {
            value = field.type() == Schema.Type.QUANTITIES ? quantity(entry.nested()) : entry.text();
        }
        Map<String, String> map = soFar == null ? new HashMap<>() : (Map<String, String>) soFar;
        map.put(key, value);
        return map;
    }

    private static String quantity(Wire quantity) {
        return quantity.hasMore() && quantity.varint() == (1 << 3 | Wire.BYTES) ? quantity.text() : "0";
    }

    @SuppressWarnings("unchecked") // Only this method stores anything for a list's field.
    private static Object append(@Nullable Object soFar, Object element) {
        List<Object> list = soFar == null ? new ArrayList<>(4) : (List<Object>) soFar;
        list.add(element);
        return list;
    }
}
