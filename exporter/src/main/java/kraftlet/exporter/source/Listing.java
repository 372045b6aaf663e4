package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.net.URLEncoder;
import java.time.Duration;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.source.kinds.Body;
import kraftlet.exporter.source.kinds.Kinds;

/** One list of a resource, page by page, into a table of its own. */
final class Listing {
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
        Body body = Body.ofList(Kinds.of(resource), item -> {}, problem -> {});
        return client.get(resource.path() + "?limit=1", patience, body)
                .failWhenSilentFor(patience)
                .ended()
                .map(unused -> body.metadata())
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
        Body body = Body.ofList(Kinds.of(store.resource()), item -> store.put(table, item), store::skipped);
        String query = "?limit=" + PAGE_SIZE + (token.isEmpty() ? "" : "&continue=" + URLEncoder.encode(token, UTF_8));
        client.get(store.resource().path() + query, PATIENCE, body)
                .failWhenSilentFor(PATIENCE)
                .ended()
                .map(unused -> body.metadata())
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
}
