package kraftlet.exporter.source.live;

import java.time.Duration;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.kinds.Body;

/** One watch request, which applies its events to the store. */
final class Watch {
    private final Store store;
    private final Timeouts timeouts;
    private final Body answer;
    private final long startNanos = System.nanoTime();
    private final Call call;
    private String resourceVersion;
    private boolean progressed;

    /** @param url the collection's path and the start of its query */
    Watch(ApiClient client, Store store, String url, String resourceVersion) {
        this.store = store;
        this.resourceVersion = resourceVersion;
        timeouts = client.timeouts();
        answer = Body.ofWatch(store.kind(), this::apply, store::skipped);
        String query = "watch=true&allowWatchBookmarks=true&timeoutSeconds="
                + timeouts.watch().toSeconds() + "&resourceVersion=" + ApiClient.encode(resourceVersion);
        Call started = client.get(url + query, timeouts.answer(), Call.Reader.of(answer))
                .inBatches(timeouts.settle().multipliedBy(3).dividedBy(10));
        call = started;
        // The server ends a watch on time, counting from when it accepts it. Only that reveals a dead connection.
        Duration deadline = timeouts.watch().plus(timeouts.overrun());
        started.accepted()
                .onSuccess(accepted -> started.failAfter(
                        deadline,
                        new ApiFailure("the watch was silent past its deadline of " + deadline.toSeconds() + "s")));
    }

    Call call() {
        return call;
    }

    /** That of the last whole event. */
    String resourceVersion() {
        return resourceVersion;
    }

    /** Whether the server itself ended it, when its time was up. */
    boolean ranItsTime() {
        return call.ended().succeeded()
                && System.nanoTime() - startNanos >= timeouts.watch().toNanos();
    }

    boolean hasProgressed() {
        return progressed;
    }

    /** Whether it has replayed what happened up to the server's version: it has got there, or has gone quiet. */
    boolean hasCaughtUpWith(String serverVersion) {
        return ResourceVersions.isBefore(serverVersion, resourceVersion)
                || call.silence().compareTo(timeouts.settle().dividedBy(2)) > 0;
    }

    /**
     * Whether this watch, which has ended, did so without a fault. Load balancers close idle connections, so that alone
     * is none; a watch that ends at once, or in mid-object with nothing gained, would only do so again.
     */
    boolean endedNormally() {
        boolean lasted = System.nanoTime() - startNanos > timeouts.settle().toNanos();
        return call.accepted().succeeded()
                && (call.ended().succeeded() || failure().isOfConnection())
                && (progressed || (lasted && !answer.isCut()));
    }

    ApiFailure failure() {
        return call.ended().failed() ? ApiFailure.of(call.ended().cause()) : ApiFailure.endedEarly();
    }

    private void apply(Fields event) {
        Fields object = event.object("object");
        switch (event.text("type")) {
            case "ADDED", "MODIFIED" -> store.update(object);
            case "DELETED" -> store.delete(object);
            case "BOOKMARK" -> {}
            case "ERROR" -> throw ApiFailure.of(object.integer("code", 500), object.text("message"), Duration.ZERO);
            default -> throw new ApiFailure("the answer is not a Kubernetes watch");
        }
        String version = object.object("metadata").text("resourceVersion");
        if (!version.isEmpty() && !version.equals(resourceVersion)) {
            resourceVersion = version;
            progressed = true;
        }
    }
}
