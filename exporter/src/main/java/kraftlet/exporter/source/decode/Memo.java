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
        final int hash;

        Part(Schema schema, byte[] bytes, int hash) {
            this.schema = schema;
            this.bytes = bytes;
            this.hash = hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Part part && schema.equals(part.schema) && Arrays.equals(bytes, part.bytes);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public int compareTo(Part other) {
            return Arrays.compare(bytes, other.bytes);
        }
    }

    /**
     * What the decoder makes of these fields of the object. It sees no others.
     *
     * @param applies whether an earlier result will do, for a decoder that depends on more than the fields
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
        Part part = new Part(fields, Arrays.copyOf(scratch, length), (int) checksum.getValue());
        T known = (T) decoded.get(part);
        if (known != null && applies.test(known)) {
            return known;
        }
        T fresh = decoder.apply(fields.readProtobuf(message));
        if (decoded.put(part, fresh) == null) {
            held += part.bytes.length + OVERHEAD;
        }
        for (Iterator<Part> oldest = decoded.keySet().iterator(); held > ALL_PARTS; oldest.remove()) {
            held -= oldest.next().bytes.length + OVERHEAD;
        }
        return fresh;
    }

    /** Copies the declared fields, and a zero after each message. False if they are too large. */
    private boolean select(Schema schema, Wire wire, boolean embedded) {
        while (wire.hasMore()) {
            int start = wire.position();
            long tag = wire.varint();
            int wireType = (int) (tag & 7);
            Schema.Field field = schema.field(tag >>> 3, embedded);
            boolean embeds = field == null && !embedded && schema.embeds(tag >>> 3);
            Schema nested =
                    embeds ? schema : field == null || field.type() == Schema.Type.ENTRIES ? null : field.schema();
            if (nested != null && wireType == Wire.BYTES) {
                if (!append(wire, start) || !select(nested, wire.nested(), embeds)) {
                    return false;
                }
            } else {
                wire.skip(wireType);
                if (field != null && !append(wire, start)) {
                    return false;
                }
            }
        }
        if (length == scratch.length) {
            return false;
        }
        scratch[length++] = 0;
        return true;
    }

    private boolean append(Wire wire, int start) {
        int count = wire.position() - start;
        if (count > scratch.length - length) {
            return false;
        }
        wire.copyLast(count, scratch, length);
        length += count;
        return true;
    }
}
