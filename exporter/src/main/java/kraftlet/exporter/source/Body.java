package kraftlet.exporter.source;

import java.util.function.Consumer;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Limits;
import kraftlet.exporter.source.decode.PodProtobuf;
import kraftlet.exporter.source.decode.Shape;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Wire;

/** The body of a list or a watch, in whichever encoding the server chose. It hands on each item or event as it arrives. */
final class Body implements Framer.Listener {
    private static final String JSON = "application/json";
    private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";

    private final Resource resource;
    private final boolean list;
    private final Consumer<Fields> objects;
    private final Consumer<String> skipped;
    private Framer framer;
    private boolean protobuf;

    private Body(Resource resource, boolean list, Consumer<Fields> objects, Consumer<String> skipped) {
        this.resource = resource;
        this.list = list;
        this.objects = objects;
        this.skipped = skipped;
        this.framer = list ? JsonFramer.ofList(this) : JsonFramer.ofStream(this);
    }

    static Body ofList(Resource resource, Consumer<Fields> items, Consumer<String> skipped) {
        return new Body(resource, true, items, skipped);
    }

    static Body ofWatch(Resource resource, Consumer<Fields> events, Consumer<String> skipped) {
        return new Body(resource, false, events, skipped);
    }

    /** The Status object that the API server explains a refusal with. */
    static Fields status(byte[] bytes) {
        return Wire.hasMagic(bytes, 0, bytes.length)
                ? PodProtobuf.status(bytes)
                : Shape.OBJECT.read(bytes, 0, bytes.length);
    }

    /** The request's Accept header. */
    String accept() {
        return resource == Resource.PODS ? PROTOBUF + ", " + JSON : JSON;
    }

    void begin(String contentType) {
        if (resource == Resource.PODS && contentType.startsWith(PROTOBUF)) {
            protobuf = true;
            framer = new ProtobufFramer(list, this);
        }
    }

    void feed(byte[] bytes, int from, int to) {
        framer.feed(bytes, from, to);
    }

    boolean isCut() {
        return framer.isCut();
    }

    /** A finished list's metadata. A 200 from a proxy's login page, or half an answer, must not read as an empty cluster. */
    Fields metadata() {
        if (isCut()) {
            throw new ApiFailure("the answer was cut short");
        }
        byte[] bytes = framer.envelope();
        Fields envelope = protobuf ? PodProtobuf.list(bytes) : Shape.OBJECT.read(bytes, 0, bytes.length);
        if (!envelope.text("kind").endsWith("List")
                && !envelope.object("metadata").has("resourceVersion")) {
            throw new ApiFailure("the answer is not a Kubernetes list");
        }
        return envelope.object("metadata");
    }

    @Override
    public void object(byte[] bytes, int offset, int length) {
        try {
            if (protobuf) {
                objects.accept(
                        list ? PodProtobuf.pod(bytes, offset, length) : PodProtobuf.event(bytes, offset, length));
            } else {
                objects.accept((list ? Shape.OBJECT : Shape.WATCH_EVENT).read(bytes, offset, length));
            }
        } catch (SyntaxException | BadInputException e) {
            skipped.accept(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void oversized() {
        skipped.accept(Limits.TOO_LARGE);
    }
}
