package kraftlet.exporter.source.decode;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was decoded from a part of a protobuf object, by the bytes of that part's declared fields. Replicas
 * agree in most of theirs, and so do the versions of one pod, so most pods cost only a comparison.
 */
public final class Memo {
    private static final int LARGEST_PART = 8 << 10;
    private static final int ALL_PARTS = 1 << 20;

    /** Charged for each part besides its bytes, since what is decoded from the smallest is not that small. */
    private static final int OVERHEAD = 128;

    private final byte[] scratch = new byte[LARGEST_PART];
    private final CRC32 checksum = new CRC32();

    /** Least recently used first. */
    private final Map<Part, Object> decoded = new LinkedHashMap<>(16, 0.75f, true);

    private int length;
    private int held;

    /** Comparable, so that bytes which were chosen to collide cannot slow the map down. */
    private static final class Part implements Comparable<Part> {
        final Schema schema;
        final byte[] bytes;
        final int length;
        final int hash;

        Part(Schema schema, byte[] bytes, int length, int hash) {
            this.length = length;
            this.schema = schema;
            this.bytes = bytes;
            this.hash = hash;
        }

        Part kept() {
            return new Part(schema, Arrays.copyOf(bytes, length), length, hash);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Part part && schema.equals(part.schema) && compareTo(part) == 0;
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public int compareTo(Part other) {
            return Arrays.compare(bytes, 0, length, other.bytes, 0, other.length);
        }
    }

    /**
     * What the decoder makes of these fields of the object. It sees no others.
     *
     * @param applies whether a result will do for another object. One that would not is not remembered
     */
    @SuppressWarnings("unchecked") // Each schema has one decoder.
    public <T> T decode(Fields object, Schema fields, Predicate<T> applies, Function<Fields, T> decoder) {
        Wire message = object.message();
        if (message == null) {
            return decoder.apply(object.as(fields));
        }
        length = 0;
        if (!select(fields, message.copy(), false)) {
            return decoder.apply(fields.readProtobuf(message));
        }
        checksum.reset();
        checksum.update(scratch, 0, length);
        Part part = new Part(fields, scratch, length, (int) checksum.getValue());
        T known = (T) decoded.get(part);
        if (known != null && applies.test(known)) {
            return known;
        }
        T fresh = decoder.apply(fields.readProtobuf(message));
        if (applies.test(fresh) && decoded.put(part.kept(), fresh) == null) {
            held += part.length + OVERHEAD;
        }
        for (Iterator<Part> oldest = decoded.keySet().iterator(); held > ALL_PARTS; oldest.remove()) {
            held -= oldest.next().length + OVERHEAD;
        }
        return fresh;
    }

    /** Copies the declared fields, each after two bytes for its tag, and a zero after each message. False if they are too large. */
    private boolean select(Schema schema, Wire wire, boolean embedded) {
        long wanted = schema.numbers(embedded);
        for (int tag = wire.next(wanted); tag != 0; tag = wire.next(wanted)) {
            if (scratch.length - length < 2) {
                return false;
            }
            scratch[length++] = (byte) (tag >>> 3);
            scratch[length++] = (byte) (tag & 7);
            Schema.Field field = schema.field(tag >>> 3, embedded);
            Schema nested = field == null ? schema : field.type() == Schema.Type.ENTRIES ? null : field.schema();

            if (nested != null && (tag & 7) == Wire.BYTES) {
                int outer = wire.enter();
                if (!select(nested, wire, field == null)) {
                    return false;
                }
                wire.leave(outer);
            } else if (!append(wire, tag & 7)) {
                return false;
            }
        }
        if (length == scratch.length) {
            return false;
        }
        scratch[length++] = 0;
        return true;
    }

    private boolean append(Wire wire, int wireType) {
        int start = wire.position();
        wire.skip(wireType);
        int count = wire.position() - start;
        if (count > scratch.length - length) {
            return false;
        }
        wire.copyLast(count, scratch, length);
        length += count;
        return true;
    }
}
