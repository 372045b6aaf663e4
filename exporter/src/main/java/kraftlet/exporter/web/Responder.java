package kraftlet.exporter.web;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Renders answers off the event loop and sends them at each client's pace, within a fixed amount of memory however many
 * clients there are and however slowly they read. It lives on the server's event loop.
 */
final class Responder {
    /** Each lane has a thread and a queue of its own, so that no request waits behind those of another. */
    enum Lane {
        SCRAPES,
        REPORTS,
        QUESTIONS,
        MANIFESTS
    }

    private static final int CHUNK = 32 << 10;
    private static final int MOST_RENDERS = 16;
    private static final long BUDGET = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 8);

    private record Queue(WorkerExecutor worker, Map<Object, Future<byte[]>> rendering) {}

    private final Vertx vertx;
    private final Map<Lane, Queue> queues = new EnumMap<>(Lane.class);

    /** The transfers under way, the one that has waited longest on its client first. */
    private final Set<Transfer> transfers = new LinkedHashSet<>();

    private final IdentityHashMap<byte[], Integer> readers = new IdentityHashMap<>();
    private long held;

    Responder(Vertx vertx) {
        this.vertx = vertx;
    }

    private Queue queue(Lane lane) {
        return queues.computeIfAbsent(
                lane,
                unused -> new Queue(
                        vertx.createSharedWorkerExecutor(lane.name().toLowerCase(Locale.ROOT), 1), new HashMap<>()));
    }

    /** Whether so many different answers are being made that one more should be refused. */
    boolean isBusy(Lane lane) {
        return queue(lane).rendering.size() >= MOST_RENDERS;
    }

    /** Requests for an equal {@code what} that overlap share one rendering. */
    void send(RoutingContext context, Lane lane, Object what, String contentType, Supplier<byte[]> content) {
        boolean gzip = acceptsGzip(context.request().getHeader(HttpHeaders.ACCEPT_ENCODING));
        Object key = List.of(what, contentType, gzip);
        Queue queue = queue(lane);
        Future<byte[]> body = queue.rendering.get(key);
        if (body == null) {
            body = queue.worker.executeBlocking(() -> gzip ? gzip(content.get()) : content.get(), false);
            queue.rendering.put(key, body);
            body.onComplete(unused -> queue.rendering.remove(key));
        }
        body.onFailure(context::fail).onSuccess(bytes -> {
            HttpServerResponse response = context.response();
            if (response.closed()) {
                return;
            }
            response.putHeader(HttpHeaders.CONTENT_TYPE, contentType)
                    .putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(bytes.length))
                    .putHeader(HttpHeaders.VARY, "Accept, Accept-Encoding");
            if (gzip) {
                response.putHeader(HttpHeaders.CONTENT_ENCODING, "gzip");
            }
            if (context.request().method().equals(HttpMethod.HEAD)) {
                response.end();
            } else {
                new Transfer(context, lane, bytes).start();
            }
        });
    }

    private static boolean acceptsGzip(@Nullable String header) {
        return header != null
                && Stream.of(header.toLowerCase(Locale.ROOT).replace(" ", "").split(",", -1))
                        .anyMatch(coding -> coding.equals("gzip")
                                || (coding.startsWith("gzip;") && !coding.matches("gzip;q=0[.0]*")));
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream(plain.length / 8 + 64);
        try (OutputStream out = new GZIPOutputStream(packed, 8192) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    private final class Transfer {
        private final RoutingContext context;
        private final Lane lane;
        private final byte[] body;

        Transfer(RoutingContext context, Lane lane, byte[] body) {
            this.lane = lane;
            this.context = context;
            this.body = body;
        }

        void start() {
            held += readers.merge(body, 1, Integer::sum) == 1 ? body.length : 0;
            transfers.add(this);
            // The clients that have stalled the longest give way, scrapers last, so that nothing can shut out a scrape.
            while (held > BUDGET && readers.size() > 2) {
                Transfer stalled = transfers.stream()
                        .filter(other -> other != this && other.lane != Lane.SCRAPES)
                        .findFirst()
                        .orElse(transfers.iterator().next());
                stalled.release();
                Connections.drop(stalled.context.request().connection());
            }
            sendFrom(0);
        }

        private void sendFrom(int offset) {
            if (!transfers.remove(this)) {
                return;
            }
            transfers.add(this);
            int length = Math.min(CHUNK, body.length - offset);
            Buffer chunk = Buffer.buffer(length).appendBytes(body, offset, length);
            boolean last = offset + length == body.length;
            Future<Void> written =
                    last ? context.response().end(chunk) : context.response().write(chunk);
            written.onComplete(result -> {
                if (last || result.failed()) {
                    release();
                } else {
                    // A write that completes at once would otherwise recurse for the whole body.
                    context.vertx().runOnContext(unused -> sendFrom(offset + length));
                }
            });
        }

        private void release() {
            if (transfers.remove(this) && readers.merge(body, -1, Integer::sum) == 0) {
                readers.remove(body);
                held -= body.length;
            }
        }
    }
}
