package kraftlet.exporter.source.live;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.time.Instant;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.kinds.Body;
import org.jspecify.annotations.Nullable;

/** One list of a resource, page by page, into a table of its own. After a failure it can go on from the same page. */
final class Listing {
    private static final int PAGE_SIZE = 500;

    private final ApiClient client;
    private final Store store;
    private final String url;
    private final Instant started;
    private final int retries;
    private final Table table;
    private String token = "";
    private @Nullable Call call;
    private boolean cancelled;

    /**
     * @param url the collection's path and the start of its query
     * @param retries how often a page is asked for again before its failure is reported
     */
    Listing(ApiClient client, Store store, String url, Instant started, int retries) {
        this.client = client;
        this.store = store;
        this.url = url;
        this.started = started;
        this.retries = retries;
        table = store.newTable();
    }

    /**
     * Asks for one object, with no resourceVersion. Unlike a watch, this fails when the API server has lost etcd.
     * Succeeds with the server's latest resourceVersion.
     */
    static Future<String> probe(ApiClient client, Store store, String path) {
        Body answer = Body.ofList(store.kind(), item -> {}, problem -> {});
        return client.get(path + "?limit=1", client.timeouts().answer(), Call.Reader.of(answer))
                .ended()
                .map(unused -> answer.metadata().text("resourceVersion"));
    }

    /** Reads the pages that are left. Succeeds with the resourceVersion to watch from. */
    Future<String> run() {
        Promise<String> finished = Promise.promise();
        page(finished, retries);
        return finished.future();
    }

    Table table() {
        return table;
    }

    /** The time as of which the list is true: all its pages come from the snapshot that the first one took. */
    Instant started() {
        return started;
    }

    boolean isPastFirstPage() {
        return !token.isEmpty();
    }

    void cancel() {
        cancelled = true;
        if (call != null) {
            call.abort(new ApiFailure("abandoned"));
        }
    }

    private void page(Promise<String> finished, int retriesLeft) {
        if (cancelled) {
            return;
        }
        Body answer = Body.ofList(store.kind(), item -> store.put(table, item), store::skipped);
        String query = "limit=" + PAGE_SIZE + (token.isEmpty() ? "" : "&continue=" + ApiClient.encode(token));
        call = client.get(url + query, client.timeouts().page(), Call.Reader.of(answer));
        call.ended()
                .map(unused -> {
                    Fields metadata = answer.metadata();
                    token = metadata.text("continue");
                    return metadata.text("resourceVersion");
                })
                .onSuccess(resourceVersion -> {
                    if (token.isEmpty()) {
                        finished.complete(resourceVersion);
                    } else {
                        page(finished, retries);
                    }
                })
                .onFailure(e -> retry(finished, retriesLeft, ApiFailure.of(e)));
    }

    private void retry(Promise<String> finished, int retriesLeft, ApiFailure failure) {
        Timeouts timeouts = client.timeouts();
        boolean passing =
                failure.isThrottled() || (isPastFirstPage() && (failure.isOfConnection() || failure.status() >= 500));
        if (!passing
                || retriesLeft == 0
                || failure.retryAfter().compareTo(timeouts.answer().dividedBy(2)) > 0) {
            finished.fail(failure);
            return;
        }
        Duration wait = failure.retryAfter().isZero() ? timeouts.settle().dividedBy(2) : failure.retryAfter();
        client.context().owner().setTimer(Math.max(1, wait.toMillis()), unused -> page(finished, retriesLeft - 1));
    }
}
