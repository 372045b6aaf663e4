package kraftlet.exporter.source.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A cursor over bytes in the protobuf wire format. */
public final class Wire {
    public static final int VARINT = 0;
    public static final int BYTES = 2;

    private final byte[] bytes;
    private int end;
    private int position;

    public Wire(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.position = offset;
        this.end = offset + length;
    }

    /** Whether these bytes begin as the API server's protobuf objects do, with "k8s" and a NUL. */
    public static boolean hasMagic(byte[] bytes, int offset, int length) {
        return length >= 4
                && bytes[offset] == 'k'
                && bytes[offset + 1] == '8'
                && bytes[offset + 2] == 's'
                && bytes[offset + 3] == 0;
    }

    public int position() {
        return position;
    }

    boolean hasMore() {
        return position < end;
    }

    /** Whether that many more numbers lie whole before the end. */
    public boolean hasVarints(int count) {
        int found = 0;
        for (int i = position; i < end && found < count; i++) {
            found += bytes[i] >= 0 ? 1 : 0;
        }
        // Ten bytes without an end are no number, and reading them says so.
        return found == count || end - position >= 10 * count;
    }

    public long varint() {
        long value = 0;
        for (int shift = 0; shift < 64 && position < end; shift += 7) {
            byte b = bytes[position++];
            value |= (long) (b & 0x7f) << shift;
            if (b >= 0) {
                return value;
            }
        }
        throw broken();
    }

    /**
     * Passes over fields until one has a wanted number, and returns its tag; or 0 at the end. Most bytes are read by this
     * loop alone, so it spells out the usual case: a tag and a length of one byte each.
     *
     * @param wanted a bit for each number. None is above 63
     */
    int next(long wanted) {
        while (position < end) {
            long tag = bytes[position] >= 0 ? bytes[position++] : varint();
            if (tag >>> 3 < Long.SIZE && (wanted >>> (tag >>> 3) & 1) != 0) {
                return (int) tag;
            }
            if ((tag & 7) == BYTES && position < end && bytes[position] >= 0 && bytes[position] < end - position) {
                position += 1 + bytes[position];
            } else {
                skip((int) (tag & 7));
            }
        }
        return 0;
    }

    /** The length of the field whose contents come next. */
    private long length() {
        return position < end && bytes[position] >= 0 ? bytes[position++] : varint();
    }

    /** The contents of a length-delimited field. */
    Wire nested() {
        int length = pass(length());
        return new Wire(bytes, position - length, length);
    }

    /** Narrows this cursor to the contents of a length-delimited field, and returns what {@link #leave} needs. */
    int enter() {
        int outer = end;
        int length = pass(length());
        end = position;
        position -= length;
        return outer;
    }

    /** Goes on after the field that was entered. */
    void leave(int outer) {
        position = end;
        end = outer;
    }

    /** Copies the bytes that were passed last. */
    void copyLast(int count, byte[] into, int offset) {
        System.arraycopy(bytes, position - count, into, offset, count);
    }

    Wire copy() {
        return new Wire(bytes, position, end - position);
    }

    /** The contents of the length-delimited field with that number, or none. This cursor does not move. */
    Wire find(int number) {
        Wire fields = copy();
        while (fields.hasMore()) {
            long tag = fields.varint();
            if (tag == (number << 3 | BYTES)) {
                return fields.nested();
            }
            fields.skip((int) (tag & 7));
        }
        return fields;
    }

    String text() {
        int length = pass(length());
        return length == 0 ? "" : new String(bytes, position - length, length, UTF_8);
    }

    void skipMagic() {
        if (!hasMagic(bytes, position, end - position)) {
            throw broken();
        }
        position += 4;
    }

    void skip(int wireType) {
        switch (wireType) {
            case VARINT -> varint();
            case BYTES -> pass(length());
            case 1 -> pass(8);
            case 5 -> pass(4);
            default -> throw broken();
        }
    }

    private int pass(long length) {
        if (length < 0 || length > end - position) {
            throw broken();
        }
        position += (int) length;
        return (int) length;
    }

    public static SyntaxException broken() {
        return new SyntaxException(1, "not valid protobuf");
    }
}
