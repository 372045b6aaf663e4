package kraftlet.exporter.source.decode;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * Frames JSON. It only counts brackets; the parser checks the rest. Vert.x's own parser is little slower, but builds
 * every field of an object, env values included, and cannot pass over one that is too large.
 */
public final class JsonFramer implements Framer {
    private static final int USUAL_SIZE = 16 << 10;

    private final int objectDepth;
    private final Listener listener;
    private final ByteArrayOutputStream envelope = new ByteArrayOutputStream();
    private byte[] partial = new byte[0];
    private long partialSize;
    private int depth;
    private boolean inObject;
    private boolean inItems;
    private boolean inString;
    private boolean escaped;

    private JsonFramer(int objectDepth, Listener listener) {
        this.objectDepth = objectDepth;
        this.listener = listener;
    }

    /** For a watch: objects one after another. */
    public static JsonFramer ofStream(Listener listener) {
        return new JsonFramer(0, listener);
    }

    /** For a list: the objects in its array. What is around them is kept as the {@link #envelope}. */
    public static JsonFramer ofList(Listener listener) {
        return new JsonFramer(2, listener);
    }

    @Override
    public void feed(byte[] bytes, int from, int to) {
        int position = from;
        while (position < to) {
            if (!inObject) {
                position = between(bytes, position, to);
                continue;
            }
            int end = scan(bytes, position, to);
            if (end >= 0 && partialSize == 0 && end - position <= Limits.OBJECT_SIZE) {
                inObject = false;
                listener.object(bytes, position, end - position);
            } else {
                keep(bytes, position, (end < 0 ? to : end) - position);
                if (end >= 0) {
                    emitPartial();
                }
            }
            position = end < 0 ? to : end;
        }
    }

    /** Reads up to the next object's opening brace. */
    private int between(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            byte b = bytes[i];
            boolean amongObjects = !inString && depth == objectDepth && (inItems || objectDepth == 0);
            if (amongObjects && b == '{') {
                inObject = true;
                return i;
            }
            if (amongObjects && (b != ']' || objectDepth == 0)) {
                if (b != ',' && !Character.isWhitespace(b)) {
                    throw new SyntaxException(1, "not a JSON object");
                }
                continue;
            }
            if (inString) {
                inString = escaped || b != '"';
                escaped = !escaped && b == '\\';
            } else if (b == '"') {
                inString = true;
            } else if (b == '{' || b == '[') {
                inItems = ++depth == objectDepth && b == '[';
            } else if (b == '}' || b == ']') {
                depth--;
                inItems = false;
            }
            envelope.write(b);
            if (envelope.size() > Limits.OBJECT_SIZE) {
                throw new SyntaxException(1, Limits.TOO_LARGE);
            }
        }
        return to;
    }

    /** The index after the object's closing brace, or -1 if it goes on. Every byte of the cluster passes through here. */
    private int scan(byte[] bytes, int from, int to) {
        int i = from;
        while (i < to) {
            if (escaped) {
                escaped = false;
                i++;
            } else if (inString) {
                while (i < to && bytes[i] != '"' && bytes[i] != '\\') {
                    i++;
                }
                if (i < to) {
                    escaped = bytes[i++] == '\\';
                    inString = escaped;
                }
            } else {
                byte b = bytes[i++];
                if (b == '"') {
                    inString = true;
                } else if (b == '{') {
                    depth++;
                } else if (b == '}' && --depth == objectDepth) {
                    return i;
                }
            }
        }
        return -1;
    }

    private void keep(byte[] bytes, int offset, int length) {
        long size = partialSize + length;
        if (size <= Limits.OBJECT_SIZE) {
            if (size > partial.length) {
                partial = Arrays.copyOf(partial, (int) Math.min(Limits.OBJECT_SIZE, Math.max(USUAL_SIZE, 2 * size)));
            }
            System.arraycopy(bytes, offset, partial, (int) partialSize, length);
        }
        partialSize = size;
    }

    private void emitPartial() {
        long size = partialSize;
        byte[] bytes = partial;
        inObject = false;
        partialSize = 0;
        if (partial.length > 4 * USUAL_SIZE) {
            partial = new byte[0];
        }
        if (size > Limits.OBJECT_SIZE) {
            listener.oversized();
        } else {
            listener.object(bytes, 0, (int) size);
        }
    }

    @Override
    public boolean isCut() {
        return inObject || depth != 0;
    }

    @Override
    public byte[] envelope() {
        return envelope.toByteArray();
    }
}
