package kraftlet.exporter.source.decode;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Frames the API server's protobuf. A watch is events, each after its length in four bytes. A list is a magic number and
 * a wrapper, whose field 2 is the list, whose field 1 is its metadata and whose field 2 is each item.
 */
public final class ProtobufFramer implements Framer {
    private static final int USUAL_SIZE = 32 << 10;

    private enum Piece {
        OBJECT,
        METADATA,
        OTHER
    }

    private final boolean list;
    private final Listener listener;
    private byte[] buffer = new byte[0];
    private int start;
    private int end;
    private boolean magicRead;

    /** What is left of the wrapper's field 2, counting from after the piece in hand; -1 before it begins. */
    private long listLeft = -1;

    private @Nullable Piece piece;
    private long pieceLeft;
    private byte[] metadata = new byte[0];

    public ProtobufFramer(boolean list, Listener listener) {
        this.list = list;
        this.listener = listener;
    }

    @Override
    public void feed(byte[] bytes, int from, int to) {
        int held = end - start;
        int needed = held + to - from;
        if (end + to - from > buffer.length || (held == 0 && buffer.length > 8 * USUAL_SIZE)) {
            boolean reuse = needed <= buffer.length && (held > 0 || buffer.length <= 8 * USUAL_SIZE);
            byte[] room = reuse ? buffer : new byte[2 * needed];
            System.arraycopy(buffer, start, room, 0, held);
            buffer = room;
            start = 0;
            end = held;
        }
        System.arraycopy(bytes, from, buffer, end, to - from);
        end += to - from;
        while (piece == null ? readHeader() : readPiece()) {
            // Until more bytes are needed.
        }
    }

    private boolean readHeader() {
        if (list && magicRead) {
            return readListHeader();
        }
        if (end - start < 4) {
            return false;
        }
        if (!list) {
            begin(Piece.OBJECT, Integer.toUnsignedLong(ByteBuffer.wrap(buffer).getInt(start)));
        } else if (!Wire.hasMagic(buffer, start, 4)) {
            throw Wire.broken();
        }
        magicRead = true;
        start += 4;
        return true;
    }

    private boolean readListHeader() {
        Wire header = new Wire(buffer, start, end - start);
        if (!header.hasVarints(2)) {
            return false;
        }
        long tag = header.varint();
        long length = header.varint();
        boolean inList = listLeft > 0;
        if (inList) {
            listLeft -= header.position() - start;
        }
        if ((tag & 7) != Wire.BYTES || length < 0 || (inList && length > listLeft)) {
            throw Wire.broken();
        }
        start = header.position();
        if (inList) {
            listLeft -= length;
            begin(tag >>> 3 == 2 ? Piece.OBJECT : tag >>> 3 == 1 ? Piece.METADATA : Piece.OTHER, length);
        } else if (tag >>> 3 == 2) {
            listLeft = length;
        } else {
            begin(Piece.OTHER, length);
        }
        return true;
    }

    private void begin(Piece next, long length) {
        boolean oversized = length > Limits.OBJECT_SIZE;
        if (oversized && next == Piece.OBJECT) {
            listener.oversized();
        }
        piece = oversized ? Piece.OTHER : next;
        pieceLeft = length;
    }

    private boolean readPiece() {
        int length = (int) Math.min(pieceLeft, end - start);
        if (length < pieceLeft && piece != Piece.OTHER) {
            return false;
        }
        if (piece == Piece.OBJECT) {
            listener.object(buffer, start, length);
        } else if (piece == Piece.METADATA) {
            metadata = Arrays.copyOfRange(buffer, start, start + length);
        }
        start += length;
        pieceLeft -= length;
        piece = pieceLeft == 0 ? null : piece;
        return piece == null;
    }

    @Override
    public boolean isCut() {
        return piece != null || start < end || (list && listLeft != 0);
    }

    @Override
    public byte[] envelope() {
        return metadata;
    }
}
