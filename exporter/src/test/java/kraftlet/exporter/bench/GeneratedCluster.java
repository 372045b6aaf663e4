package kraftlet.exporter.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.ServerIdentity;

/**
 * Stands in for an API server too large for one machine: over TLS, it serves gzipped pages and watches of objects that
 * it renders as they are asked for. Only pods change.
 */
final class GeneratedCluster implements Cluster, AutoCloseable {
    private static final String EXPIRED = """
            {"type":"ERROR","object":{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"Expired","code":410}}
            """;

    private record Event(String type, Pod pod) {}

    private final Shape shape;
    private final Blueprint blueprint;
    private final Vertx vertx = Vertx.vertx();
    private final ServerIdentity identity = ServerIdentity.generate(Scratch.folder("generated-cluster"));
    private final int port;
    private final ConcurrentSkipListMap<Integer, Pod> pods = new ConcurrentSkipListMap<>();
    private final List<Event> history = new ArrayList<>();
    private final List<HttpServerResponse> podWatches = new ArrayList<>();

    GeneratedCluster(Shape shape) {
        this.shape = shape;
        this.blueprint = new Blueprint(shape);
        IntStream.range(0, shape.pods()).forEach(i -> pods.put(i, Pod.initial(shape, i)));
        PemKeyCertOptions keys = new PemKeyCertOptions()
                .setCertPath(identity.certificate().toString())
                .setKeyPath(identity.key().toString());
        port = vertx.createHttpServer(new HttpServerOptions().setSsl(true).setKeyCertOptions(keys))
                .requestHandler(this::handle)
                .listen(0, Loopback.HOST)
                .await()
                .actualPort();
    }

    /** Ends every pod watch with 410 Gone, which makes its client list the pods again. */
    synchronized void expireWatches() {
        podWatches.forEach(watch -> watch.end(EXPIRED));
        podWatches.clear();
    }

    synchronized boolean isWatched() {
        return !podWatches.isEmpty();
    }

    @Override
    public Path kubeconfig() {
        return Scratch.file("kubeconfig", """
                apiVersion: v1
                kind: Config
                current-context: bench
                contexts: [{name: bench, context: {cluster: bench, user: bench}}]
                clusters: [{name: bench, cluster: {server: "https://%s:%d", certificate-authority: "%s"}}]
                users: [{name: bench, user: {token: bench}}]
                """.formatted(Loopback.HOST, port, identity.certificate()));
    }

    @Override
    public Shape shape() {
        return shape;
    }

    @Override
    public void create(Pod pod) {
        publish(new Event("ADDED", pod));
    }

    @Override
    public void bind(Pod pod) {
        publish(new Event("MODIFIED", pod));
    }

    @Override
    public void writeStatus(Pod pod) {
        publish(new Event("MODIFIED", latestLife(pod)));
    }

    @Override
    public void annotate(Pod pod) {
        publish(new Event("MODIFIED", latestLife(pod)));
    }

    @Override
    public void delete(Pod pod) {
        publish(new Event("DELETED", latestLife(pod)));
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private Pod latestLife(Pod pod) {
        return new Pod(pod.index(), pod.stage(), pods.get(pod.index()).life(), pod.revision());
    }

    private synchronized void publish(Event event) {
        pods.compute(event.pod().index(), (index, old) -> event.type().equals("DELETED") ? null : event.pod());
        history.add(event);
        String line = line(version());
        podWatches.forEach(watch -> watch.write(line));
    }

    /** The first event has version 2, as a list of the untouched cluster has version 1. */
    private synchronized int version() {
        return history.size() + 1;
    }

    private String line(int version) {
        Event event = history.get(version - 2);
        return "{\"type\":\"" + event.type() + "\",\"object\":" + blueprint.storedPod(event.pod(), version) + "}\n";
    }

    private void handle(HttpServerRequest request) {
        String resource = request.path().substring(request.path().lastIndexOf('/') + 1);
        HttpServerResponse response = request.response().putHeader("Content-Type", "application/json");
        if (resource.equals("instances")) {
            response.setStatusCode(404).end();
        } else if (request.getParam("watch") != null) {
            watch(request, resource.equals("pods"));
        } else {
            vertx.executeBlocking(() -> gzip(page(request, resource)), false)
                    .onSuccess(body ->
                            response.putHeader("Content-Encoding", "gzip").end(body))
                    .onFailure(e -> response.setStatusCode(500).end(e.toString()));
        }
    }

    private synchronized void watch(HttpServerRequest request, boolean ofPods) {
        HttpServerResponse watch = request.response().setChunked(true);
        watch.writeHead();
        if (ofPods) {
            int seen = Integer.parseInt(request.getParam("resourceVersion"));
            IntStream.rangeClosed(seen + 1, version()).forEach(version -> watch.write(line(version)));
            podWatches.add(watch);
        }
        watch.closeHandler(unused -> end(watch));
        vertx.setTimer(Long.parseLong(request.getParam("timeoutSeconds")) * 1000, unused -> end(watch));
    }

    private synchronized void end(HttpServerResponse watch) {
        podWatches.remove(watch);
        if (!watch.ended() && !watch.closed()) {
            watch.end();
        }
    }

    /** A continue token is the first page's version and the next index. */
    private String page(HttpServerRequest request, String resource) {
        String[] token = request.getParam("continue", version() + "-0").split("-", 2);
        int from = Integer.parseInt(token[1]);
        int total = Map.of("pods", pods.lastKey() + 1, "nodes", shape.nodes(), "namespaces", shape.namespaces())
                .getOrDefault(resource, 0);
        int to = Math.min(total, from + Integer.parseInt(request.getParam("limit")));
        IntFunction<String> render = switch (resource) {
            case "nodes" -> blueprint::node;
            case "namespaces" -> blueprint::namespace;
            default -> this::listedPod;
        };
        String head = "{\"kind\":\"List\",\"apiVersion\":\"v1\",\"metadata\":{\"resourceVersion\":\"%s\"%s},\"items\":["
                .formatted(token[0], to < total ? ",\"continue\":\"" + token[0] + "-" + to + "\"" : "");
        return IntStream.range(from, to)
                .mapToObj(render)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(",", head, "]}"));
    }

    private String listedPod(int index) {
        Pod pod = pods.get(index);
        return pod == null ? null : blueprint.storedPod(pod, 1);
    }

    /** At the API server's own level, the fastest. */
    private static Buffer gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes, 1 << 16) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            out.write(text.getBytes(UTF_8));
        }
        return Buffer.buffer(bytes.toByteArray());
    }
}
