package kraftlet.exporter.source.live;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.kinds.Body;
import org.jspecify.annotations.Nullable;

/**
 * One list of a resource, page by page, into a table of its own. After a failure it can go on from the same page.
 *
 * <p>The first page is always a consistent read. A long list may then be read whole from the API server's cache, which is
 * several times quicker, if that page shows the cache to be up to date. Pages of the cache would not do: each waits for
 * the last, and where nothing has changed since etcd's last compaction, the second is refused as too old.
 */
final class Listing {
    private static final int PAGE_SIZE = 500;

    private final ApiClient client;
    private final Store store;
    private final String url;
    private final Instant started;
    private final int retries;
    private Table table;
    private boolean mayUseCache;
    private String token = "";
    private @Nullable Call call;
    private boolean cancelled;

    /**
     * @param url the collection's path and the start of its query
     * @param retries how often a page is asked for again before its failure is reported
     */
    Listing(ApiClient client, Store store, String url, Instant started, int retries, boolean mayUseCache) {
        this.mayUseCache = mayUseCache;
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

    /**
     * What a page says of the whole list.
     *
     * @param total how many objects there are from this page on; negative if the server does not say
     * @param newest the highest resourceVersion of an object on the page
     */
    private record Page(String version, String token, long total, String newest) {
        /**
         * Whether this list from the cache shows the cluster as the consistent one did. Before etcd 3.4.31 and
         * 3.5.13 a cache has the version of its resource's last change, which the other resources' changes soon leave
         * behind. It must then have the newest object that was seen, which the request demands, and as many objects.
         */
        boolean isAsFreshAs(Page consistent) {
            return version.equals(consistent.version)
                    || ResourceVersions.isBefore(consistent.version, version)
                    || (total == consistent.total && !ResourceVersions.isBefore(version, consistent.newest));
        }
    }

    private void page(Promise<String> finished, int retriesLeft) {
        if (cancelled) {
            return;
        }
        read("limit=" + PAGE_SIZE + (token.isEmpty() ? "" : "&continue=" + ApiClient.encode(token)), table)
                .compose(page -> mayUseCache && page.total > 2 * PAGE_SIZE && !page.newest.isEmpty()
                        ? fromCache(page)
                        : Future.succeededFuture(page))
                .onSuccess(page -> {
                    mayUseCache = false;
                    token = page.token;
                    if (token.isEmpty()) {
                        finished.complete(page.version);
                    } else {
                        page(finished, retries);
                    }
                })
                .onFailure(e -> retry(finished, retriesLeft, ApiFailure.of(e)));
    }

    /** The cache's list or, if the cache is behind or refuses, the consistent page to go on from. */
    private Future<Page> fromCache(Page consistent) {
        Table cached = store.newTable();
        return Discovery.streamsLists(client)
                .compose(streams -> streams && !cancelled
                        ? read("resourceVersionMatch=NotOlderThan&resourceVersion=" + consistent.newest, cached)
                        : Future.failedFuture("not asked"))
                .map(page -> {
                    if (!page.isAsFreshAs(consistent)) {
                        return consistent;
                    }
                    table = cached;
                    return page;
                })
                .otherwise(consistent);
    }

    private Future<Page> read(String query, Table into) {
        Items items = new Items(into);
        Body answer = Body.ofList(store.kind(), items, store::skipped);
        call = client.get(url + query, client.timeouts().page(), Call.Reader.of(answer));
        return call.ended().map(unused -> {
            Fields metadata = answer.metadata();
            String next = metadata.text("continue");
            long remaining = metadata.number("remainingItemCount", next.isEmpty() ? 0 : -1);
            return new Page(
                    metadata.text("resourceVersion"), next, remaining < 0 ? -1 : items.count + remaining, items.newest);
        });
    }

    private final class Items implements Consumer<Fields> {
        private final Table into;
        private int count;
        private String newest = "";

        Items(Table into) {
            this.into = into;
        }

        @Override
        public void accept(Fields item) {
            count++;
            store.put(into, item);
            if (mayUseCache) {
                newest = ResourceVersions.later(newest, item.object("metadata").text("resourceVersion"));
            }
        }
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
