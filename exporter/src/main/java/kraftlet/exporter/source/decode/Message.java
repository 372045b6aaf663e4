package kraftlet.exporter.source.decode;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields worth reading of one protobuf message, by number. It gives the same tree as a {@link Shape} gives of JSON. */
final class Message {
    private static final int HIGHEST_NUMBER = 47;

    /** Reads one occurrence of a field into its object. */
    private interface Reader {
        void read(Wire wire, Map<String, Object> object);
    }

    private record Field(int wireType, Reader reader) {}

    private final @Nullable Field[] fields = new Field[HIGHEST_NUMBER + 1];

    Map<String, Object> read(Wire wire) {
        Map<String, Object> object = new HashMap<>();
        readInto(wire, object);
        return object;
    }

    private void readInto(Wire wire, Map<String, Object> object) {
        while (wire.hasMore()) {
            long tag = wire.varint();
            int wireType = (int) (tag & 7);
            Field field = tag >>> 3 <= HIGHEST_NUMBER ? fields[(int) (tag >>> 3)] : null;
            if (field == null) {
                wire.skip(wireType);
            } else if (field.wireType == wireType) {
                field.reader.read(wire, object);
            } else {
                throw Wire.broken();
            }
        }
    }

    Message text(int number, String name) {
        return with(number, Wire.BYTES, (wire, object) -> object.put(name, wire.text()));
    }

    Message texts(int number, String name) {
        return with(number, Wire.BYTES, (wire, object) -> list(object, name).add(wire.text()));
    }

    Message integer(int number, String name) {
        return with(number, Wire.VARINT, (wire, object) -> object.put(name, Long.toString(wire.varint())));
    }

    Message flag(int number, String name) {
        return with(number, Wire.VARINT, (wire, object) -> object.put(name, wire.varint() == 0 ? "false" : "true"));
    }

    /** Whole seconds, as in JSON. An unset time is an empty message. */
    Message time(int number, String name) {
        return with(number, Wire.BYTES, (wire, object) -> {
            Wire time = wire.nested();
            long seconds = time.hasMore() && time.varint() == 1 << 3 ? time.varint() : 0;
            object.put(name, Instant.ofEpochSecond(Math.max(0, Math.min(seconds, 1L << 40))));
        });
    }

    Message object(int number, String name, Message message) {
        return with(number, Wire.BYTES, (wire, object) -> object.put(name, message.read(wire.nested())));
    }

    Message objects(int number, String name, Message message) {
        return with(number, Wire.BYTES, (wire, object) -> list(object, name).add(message.read(wire.nested())));
    }

    /** A message whose fields JSON puts in the parent. */
    Message inline(int number, Message message) {
        return with(number, Wire.BYTES, (wire, object) -> message.readInto(wire.nested(), object));
    }

    Message textMap(int number, String name) {
        return map(number, name, key -> true, Wire::text);
    }

    /** Of a map, only the entry with that key. */
    Message entry(int number, String name, String key) {
        return map(number, name, key::equals, Wire::text);
    }

    Message quantities(int number, String name) {
        return map(number, name, key -> true, wire -> {
            Wire quantity = wire.nested();
            return quantity.hasMore() && quantity.varint() == (1 << 3 | Wire.BYTES) ? quantity.text() : "0";
        });
    }

    /** A field that the given function reads. */
    Message bytes(int number, String name, BiFunction<Wire, Map<String, Object>, Object> reader) {
        return with(number, Wire.BYTES, (wire, object) -> object.put(name, reader.apply(wire.nested(), object)));
    }

    /** Each entry is a message of its own: the key, then the value. */
    @SuppressWarnings("unchecked") // Only this method stores anything under the name.
    private Message map(int number, String name, Predicate<String> wanted, Function<Wire, String> value) {
        return with(number, Wire.BYTES, (wire, object) -> {
            Wire entry = wire.nested();
            if (entry.varint() != (1 << 3 | Wire.BYTES)) {
                throw Wire.broken();
            }
            String key = entry.text();
            if (wanted.test(key)) {
                boolean hasValue = entry.hasMore() && entry.varint() == (2 << 3 | Wire.BYTES);
                ((Map<String, Object>) object.computeIfAbsent(name, unused -> new HashMap<>()))
                        .put(key, hasValue ? value.apply(entry) : "");
            }
        });
    }

    @SuppressWarnings("unchecked") // Only this method stores anything under the name.
    private static List<Object> list(Map<String, Object> object, String name) {
        return (List<Object>) object.computeIfAbsent(name, unused -> new ArrayList<>());
    }

    private Message with(int number, int wireType, Reader reader) {
        fields[number] = new Field(wireType, reader);
        return this;
    }
}
