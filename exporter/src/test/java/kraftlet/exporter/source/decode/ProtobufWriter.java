package kraftlet.exporter.source.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Writes the fields that a schema declares as protobuf, so that the JSON fixtures can feed the protobuf reader too. */
final class ProtobufWriter {
    private ProtobufWriter() {}

    static byte[] message(Schema schema, JsonNode object) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Schema.Field field : schema.fields()) {
            if (field.number() != Schema.NO_NUMBER && object.hasNonNull(field.name())) {
                byte[] bytes = field(field, object.get(field.name()));
                out.writeBytes(field.within() == Schema.NO_NUMBER ? bytes : bytes(field.within(), bytes));
            }
        }
        return out.toByteArray();
    }

    private static byte[] field(Schema.Field field, JsonNode value) {
        int number = field.number();
        return switch (field.type()) {
            case TEXT, ANY -> text(number, value.asString());
            case TEXTS -> join(value.values().stream().map(element -> text(number, element.asString())));
            case INTEGER -> varint(number, value.asLong());
            case INTEGERS -> join(value.values().stream().map(element -> varint(number, element.asLong())));
            case FLAG -> varint(number, value.asBoolean() ? 1 : 0);
            case TIME -> bytes(number, varint(1, Instant.parse(value.asString()).getEpochSecond()));
            case TEXT_MAP, ENTRIES, QUANTITIES ->
                join(value.properties().stream().map(entry -> {
                    String text = entry.getValue().asString();
                    byte[] encoded = field.type() == Schema.Type.QUANTITIES ? bytes(2, text(1, text)) : text(2, text);
                    return bytes(number, join(Stream.of(text(1, entry.getKey()), encoded)));
                }));
            case OBJECT -> bytes(number, message(field.schema(), value));
            case OBJECTS ->
                join(value.values().stream().map(element -> bytes(number, message(field.schema(), element))));
        };
    }

    /** A list of one item, as the API server wraps it. */
    static byte[] list(byte[] item) {
        return wrapped(join(Stream.of(bytes(1, text(2, "7")), bytes(2, item))));
    }

    /** A watch of one event. */
    static byte[] watch(byte[] object) {
        byte[] event = join(Stream.of(text(1, "ADDED"), bytes(2, bytes(1, wrapped(object)))));
        return join(Stream.of(ByteBuffer.allocate(4).putInt(event.length).array(), event));
    }

    private static byte[] wrapped(byte[] object) {
        return join(Stream.of("k8s\0".getBytes(UTF_8), bytes(1, text(2, "Any")), bytes(2, object)));
    }

    private static byte[] join(Stream<byte[]> parts) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        parts.forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] text(int number, String text) {
        return bytes(number, text.getBytes(UTF_8));
    }

    private static byte[] bytes(int number, byte[] value) {
        return write(CodedOutputStream.computeByteArraySize(number, value), out -> out.writeByteArray(number, value));
    }

    private static byte[] varint(int number, long value) {
        return write(CodedOutputStream.computeInt64Size(number, value), out -> out.writeInt64(number, value));
    }

    private interface Writing {
        void to(CodedOutputStream out) throws IOException;
    }

    private static byte[] write(int size, Writing writing) {
        byte[] bytes = new byte[size];
        try {
            writing.to(CodedOutputStream.newInstance(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }
}
