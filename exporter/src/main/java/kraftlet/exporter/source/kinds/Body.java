package kraftlet.exporter.source.kinds;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.decode.Envelope;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Framer;
import kraftlet.exporter.source.decode.JsonFramer;
import kraftlet.exporter.source.decode.Limits;
import kraftlet.exporter.source.decode.ProtobufFramer;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Wire;
import org.jspecify.annotations.Nullable;

/** The body of a list or a watch, in whichever encoding the server chose. It hands on each item or event as it arrives. */
public final class Body implements Framer.Listener {
    private static final String JSON = "application/json";
    private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";

    private final KindReader kind;
    private final boolean list;
    private final Consumer<Fields> objects;
    private final Consumer<String> skipped;
    private Framer framer;
    private boolean protobuf;
    private @Nullable Schema jsonEvent;

    private Body(KindReader kind, boolean list, Consumer<Fields> objects, Consumer<String> skipped) {
        this.kind = kind;
        this.list = list;
        this.objects = objects;
        this.skipped = skipped;
        this.framer = list ? JsonFramer.ofList(this) : JsonFramer.ofStream(this);
    }

    public static Body ofList(KindReader kind, Consumer<Fields> items, Consumer<String> skipped) {
        return new Body(kind, true, items, skipped);
    }

    /** Each event has a {@code type} and an {@code object}, which for an error has a {@code code} and a {@code message}. */
    public static Body ofWatch(KindReader kind, Consumer<Fields> events, Consumer<String> skipped) {
        return new Body(kind, false, events, skipped);
    }

    /** The Status object that the API server explains a refusal with. */
    public static Fields status(byte[] bytes) {
        return Envelope.status(bytes);
    }

    /** The request's Accept header. */
    public String accept() {
        return kind.hasProtobuf() ? PROTOBUF + ", " + JSON : JSON;
    }

    public void begin(String contentType) {
        if (kind.hasProtobuf() && contentType.startsWith(PROTOBUF)) {
            protobuf = true;
            framer = new ProtobufFramer(list, this);
        }
    }

    public void feed(byte[] bytes, int from, int to) {
        framer.feed(bytes, from, to);
    }

    public boolean isCut() {
        return framer.isCut();
    }

    /**
     * A finished list's metadata.
     *
     * @throws BadInputException for half an answer or a proxy's login page, which must not read as an empty cluster
     */
    public Fields metadata() {
        if (isCut()) {
            throw new BadInputException("the answer was cut short");
        }
        byte[] bytes = framer.envelope();
        Fields envelope = protobuf ? Envelope.protobufList(bytes) : Envelope.SCHEMA.readJson(bytes, 0, bytes.length);
        if (!envelope.text("kind").endsWith("List")
                && !envelope.object("metadata").has("resourceVersion")) {
            throw new BadInputException("the answer is not a Kubernetes list");
        }
        return envelope.object("metadata");
    }

    @Override
    public void object(byte[] bytes, int offset, int length) {
        try {
            objects.accept(read(bytes, offset, length));
        } catch (SyntaxException | BadInputException e) {
            skipped.accept(String.valueOf(e.getMessage()));
        }
    }

    private Fields read(byte[] bytes, int offset, int length) {
        Schema schema = protobuf ? requireNonNull(kind.protobuf()) : kind.schema();
        if (protobuf) {
            Wire message = new Wire(bytes, offset, length);
            return list ? schema.readProtobuf(message) : Envelope.protobufEvent(schema, message);
        }
        if (list) {
            return schema.readJson(bytes, offset, length);
        }
        if (jsonEvent == null) {
            jsonEvent = Envelope.jsonEvent(schema);
        }
        return jsonEvent.readJson(bytes, offset, length);
    }

    @Override
    public void oversized() {
        skipped.accept(Limits.TOO_LARGE);
    }
}
