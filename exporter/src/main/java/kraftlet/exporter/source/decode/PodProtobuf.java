package kraftlet.exporter.source.decode;

import kraftlet.exporter.model.Resource;
import kraftlet.exporter.source.kinds.Kinds;

/** Reads pods from the API server's protobuf encoding. {@link Envelope} does so for any kind. */
public final class PodProtobuf {
    private static final Schema POD = Kinds.of(Resource.PODS).schema();

    private PodProtobuf() {}

    /** An item of a list. */
    public static Fields pod(byte[] bytes, int offset, int length) {
        return POD.readProtobuf(new Wire(bytes, offset, length)).unchecked();
    }

    public static Fields event(byte[] bytes, int offset, int length) {
        return Envelope.protobufEvent(POD, new Wire(bytes, offset, length)).unchecked();
    }

    /** The body of a refusal. */
    public static Fields status(byte[] bytes) {
        return Envelope.unwrap(Envelope.SCHEMA, new Wire(bytes, 0, bytes.length))
                .unchecked();
    }

    /** A list without its items, from the bytes of its metadata. */
    public static Fields list(byte[] metadata) {
        return Envelope.protobufList(metadata).unchecked();
    }
}
