package kraftlet.exporter.source.decode;

/** Cuts a list or a watch into whole objects as its bytes arrive, so that memory holds one object and never a page. */
public interface Framer {
    interface Listener {
        /** The bytes are valid only during the call. */
        void object(byte[] bytes, int offset, int length);

        /** An object was past the limit, and has been passed over. */
        void oversized();
    }

    /** Throws a {@link SyntaxException} where it cannot tell where the next object begins. */
    void feed(byte[] bytes, int from, int to);

    /** Whether the bytes so far stop in the middle of something. */
    boolean isCut();

    /** What a list holds besides its items. */
    byte[] envelope();
}
