package kraftlet.tools.bench;

import io.vertx.core.http.HttpServerResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/** The changes to one resource of a {@link GeneratedCluster}, and the watches that are sent them. */
final class Feed<T> {
    private static final String EXPIRED = """
            {"kind":"Status","apiVersion":"v1","status":"Failure","reason":"Expired","code":410}""";

    private record Change<T>(String type, T object) {}

    private record Watch(HttpServerResponse response, Encoding encoding, String fieldSelector) {}

    private final BiFunction<T, Integer, String> jsonAtVersion;
    private final BiPredicate<T, String> meetsSelector;
    private final List<Change<T>> history = new ArrayList<>();
    private final List<Watch> watches = new ArrayList<>();

    Feed(BiFunction<T, Integer, String> jsonAtVersion, BiPredicate<T, String> meetsSelector) {
        this.jsonAtVersion = jsonAtVersion;
        this.meetsSelector = meetsSelector;
    }

    /** The first change has version 2, as a list of the untouched cluster has version 1. */
    synchronized int version() {
        return history.size() + 1;
    }

    synchronized void publish(String type, T object) {
        history.add(new Change<>(type, object));
        watches.forEach(watch -> send(watch, version()));
    }

    synchronized void watch(HttpServerResponse response, Encoding encoding, String fieldSelector, int seen) {
        Watch watch = new Watch(response, encoding, fieldSelector);
        for (int version = seen + 1; version <= version(); version++) {
            send(watch, version);
        }
        watches.add(watch);
    }

    synchronized void end(HttpServerResponse response) {
        watches.removeIf(watch -> watch.response.equals(response));
        if (!response.ended() && !response.closed()) {
            response.end();
        }
    }

    /** Ends every watch with 410 Gone, which makes its client list again. */
    synchronized void expire() {
        watches.forEach(watch -> watch.response.end(watch.encoding.event("ERROR", EXPIRED)));
        watches.clear();
    }

    /** Breaks every watch off. */
    synchronized void cut() {
        List<Watch> open = List.copyOf(watches);
        watches.clear();
        open.forEach(watch -> watch.response.reset());
    }

    synchronized boolean isWatched() {
        return !watches.isEmpty();
    }

    private void send(Watch watch, int version) {
        Change<T> change = history.get(version - 2);
        if (meetsSelector.test(change.object, watch.fieldSelector)) {
            watch.response.write(watch.encoding.event(change.type, jsonAtVersion.apply(change.object, version)));
        }
    }
}
