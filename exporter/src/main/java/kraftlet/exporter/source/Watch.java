package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import java.net.URLEncoder;
import java.time.Duration;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.kinds.Body;
import kraftlet.exporter.source.kinds.Kinds;

/** One watch request, which applies its events to the store. */
final class Watch {
    private static final Duration LENGTH = Duration.ofSeconds(60);

    // The server ends a watch on time. One that goes on is a dead connection, which nothing else would reveal.
    private static final Duration DEADLINE = LENGTH.plusSeconds(10);

    // Waking for each event costs more than reading it.
    private static final Duration GATHER = Duration.ofMillis(300);

    private final Store store;
    private final Body body;
    private final long startNanos = System.nanoTime();
    private final Call call;
    private String resourceVersion;
    private boolean progressed;

    Watch(Vertx vertx, ApiClient client, Store store, String resourceVersion) {
        this.store = store;
        this.resourceVersion = resourceVersion;
        body = Body.ofWatch(Kinds.of(store.resource()), this::apply, store::skipped);
        String query = "?watch=true&allowWatchBookmarks=true&timeoutSeconds=" + LENGTH.toSeconds() + "&resourceVersion="
                + URLEncoder.encode(resourceVersion, UTF_8);
        Call started = client.get(store.resource().path() + query, Duration.ofSeconds(15), body)
                .inBatches(GATHER);
        call = started;
        // The server's time starts when it accepts the watch, which a slow handshake or its queue may delay.
        started.accepted().onSuccess(accepted -> {
            long deadline = vertx.setTimer(
                    DEADLINE.toMillis(),
                    unused -> started.abort(
                            new ApiFailure("the watch was silent past its deadline of " + DEADLINE.toSeconds() + "s")));
            started.ended().onComplete(unused -> vertx.cancelTimer(deadline));
        });
    }

    Call call() {
        return call;
    }

    String resourceVersion() {
        return resourceVersion;
    }

    /**
     * Whether the next watch can take over from this one, which has ended. Load balancers close idle connections, so
     * that alone is no fault; a watch that ends at once, or in mid-object with nothing gained, would only do so again.
     */
    boolean canResume() {
        boolean lasted = System.nanoTime() - startNanos > Duration.ofSeconds(1).toNanos();
        return call.accepted().succeeded()
                && !(call.ended().cause() instanceof ApiFailure)
                && !(call.ended().cause() instanceof SyntaxException)
                && (progressed || (lasted && !body.isCut()));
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
