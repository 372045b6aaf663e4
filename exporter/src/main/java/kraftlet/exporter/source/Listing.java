package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.net.URLEncoder;
import java.time.Duration;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Limits;
import kraftlet.exporter.source.decode.Shape;
import kraftlet.exporter.source.decode.SyntaxException;

/** One list of a resource, page by page, into a table of its own. */
final class Listing implements JsonFramer.Listener {
    private static final int PAGE_SIZE = 500;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final ApiClient client;
    private final Store store;
    private final Store.Table table = new Store.Table();
    private final Promise<String> finished = Promise.promise();

    Listing(ApiClient client, Store store) {
        this.client = client;
        this.store = store;
    }

    /** Asks for one object, with no resourceVersion. Unlike a watch, this fails when the API server has lost etcd. */
    static Future<Void> probe(ApiClient client, Resource resource, Duration patience) {
        JsonFramer framer = JsonFramer.ofList(new JsonFramer.Listener() {
            @Override
            public void object(byte[] bytes, int offset, int length) {}

            @Override
            public void oversized() {}
        });
        return client.get(resource.path() + "?limit=1", patience, framer)
                .failWhenSilentFor(patience)
                .ended()
                .map(unused -> metadata(framer))
                .mapEmpty();
    }

    /** Succeeds with the resourceVersion to watch from. */
    Future<String> run() {
        page("");
        return finished.future();
    }

    Store.Table table() {
        return table;
    }

    private void page(String token) {
        JsonFramer framer = JsonFramer.ofList(this);
        String query = "?limit=" + PAGE_SIZE + (token.isEmpty() ? "" : "&continue=" + URLEncoder.encode(token, UTF_8));
        client.get(store.resource().path() + query, PATIENCE, framer)
                .failWhenSilentFor(PATIENCE)
                .ended()
                .map(unused -> metadata(framer))
                .map(metadata -> {
                    if (metadata.text("continue").isEmpty()) {
                        finished.complete(metadata.text("resourceVersion"));
                    } else {
                        page(metadata.text("continue"));
                    }
                    return metadata;
                })
                .onFailure(finished::tryFail);
    }

    /** A 200 from a proxy's login page, or half an answer, must not read as an empty cluster. */
    private static Fields metadata(JsonFramer framer) {
        if (framer.isCut()) {
            throw new ApiFailure("the answer was cut short");
        }
        byte[] bytes = framer.envelope();
        Fields envelope = Shape.OBJECT.read(bytes, 0, bytes.length);
        if (!envelope.text("kind").endsWith("List")
                && !envelope.object("metadata").has("resourceVersion")) {
            throw new ApiFailure("the answer is not a Kubernetes list");
        }
        return envelope.object("metadata");
    }

    @Override
    public void object(byte[] bytes, int offset, int length) {
        try {
            store.put(table, Shape.OBJECT.read(bytes, offset, length));
        } catch (SyntaxException e) {
            store.skipped(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void oversized() {
        store.skipped(Limits.TOO_LARGE);
    }
}
