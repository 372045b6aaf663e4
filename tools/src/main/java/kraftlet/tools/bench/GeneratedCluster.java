package kraftlet.tools.bench;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.ServerIdentity;

/**
 * Stands in for an API server too large for one machine: over TLS, it serves pages and watches of objects that
 * it renders as they are asked for. Only pods and Events change, and pods and nodes are protobuf for a client that asks.
 */
final class GeneratedCluster implements Cluster, AutoCloseable {
    private final Shape shape;
    private final Blueprint blueprint;
    private final Vertx vertx = Vertx.vertx();
    private final ServerIdentity identity = ServerIdentity.generate(Scratch.folder("generated-cluster"));
    private final int port;
    private final ConcurrentSkipListMap<Integer, Pod> pods = new ConcurrentSkipListMap<>();
    private final Feed<Pod> podFeed;
    private final Feed<Event> eventFeed;
    private final Feed<String> quietFeed = new Feed<>((json, version) -> json, (json, selector) -> true);

    /** The pages of the untouched cluster, so that a start waits for no rendering. */
    private final Map<Page, Buffer> firstPages = new ConcurrentHashMap<>();

    private record Page(
            String resource, Encoding encoding, boolean gzip, String fieldSelector, int version, int from, int limit) {}

    private volatile boolean refusing;

    GeneratedCluster(Shape shape) {
        this.shape = shape;
        this.blueprint = new Blueprint(shape);
        this.podFeed = new Feed<>(blueprint::storedPod, (pod, selector) -> true);
        this.eventFeed = new Feed<>(this::storedEvent, Event::matches);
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
    void expireWatches() {
        podFeed.expire();
    }

    boolean isWatched() {
        return podFeed.isWatched();
    }

    /** Breaks every watch off, and answers 503 for that long. Returns when it serves again. */
    void refuseFor(Duration outage) {
        refusing = true;
        List.of(podFeed, eventFeed, quietFeed).forEach(Feed::cut);
        vertx.timer(outage.toMillis()).await();
        refusing = false;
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
        publish("ADDED", pod);
    }

    @Override
    public void bind(Pod pod) {
        publish("MODIFIED", pod);
    }

    @Override
    public void writeStatus(Pod pod) {
        publish("MODIFIED", latestLife(pod));
    }

    @Override
    public void annotate(Pod pod) {
        publish("MODIFIED", latestLife(pod));
    }

    @Override
    public void delete(Pod pod) {
        publish("DELETED", latestLife(pod));
    }

    @Override
    public void record(Event event) {
        eventFeed.publish("ADDED", event);
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private Pod latestLife(Pod pod) {
        return new Pod(pod.index(), pod.stage(), pods.get(pod.index()).life(), pod.revision());
    }

    private synchronized void publish(String type, Pod pod) {
        pods.compute(pod.index(), (index, old) -> type.equals("DELETED") ? null : pod);
        podFeed.publish(type, pod);
    }

    private String storedEvent(Event event, int version) {
        Pod pod = pods.getOrDefault(event.pod().index(), event.pod());
        return event.json(blueprint, blueprint.uidOf(pod), Integer.toString(version));
    }

    private void handle(HttpServerRequest request) {
        String resource = request.path().substring(request.path().lastIndexOf('/') + 1);
        boolean protobuf = List.of("pods", "nodes").contains(resource)
                && request.getHeader("Accept").contains("protobuf");
        Encoding encoding = protobuf ? Encoding.PROTOBUF : Encoding.JSON;
        boolean watch = request.getParam("watch") != null;
        String selector = request.getParam("fieldSelector", "");
        Feed<?> feed =
                Map.<String, Feed<?>>of("pods", podFeed, "events", eventFeed).getOrDefault(resource, quietFeed);
        HttpServerResponse response = request.response();
        boolean isCollection = watch || request.getParam("limit") != null;
        if (refusing || !isCollection || request.path().contains("compute.datumapis.com")) {
            response.setStatusCode(refusing ? 503 : 404).end();
            return;
        }
        response.putHeader("Content-Type", encoding.contentType(watch));
        if (watch) {
            response.setChunked(true).writeHead();
            feed.watch(response, encoding, selector, Integer.parseInt(request.getParam("resourceVersion")));
            response.closeHandler(unused -> feed.end(response));
            vertx.setTimer(Long.parseLong(request.getParam("timeoutSeconds")) * 1000, unused -> feed.end(response));
            return;
        }
        // A continue token is the first page's version and the next index.
        String[] token = request.getParam("continue", feed.version() + "-0").split("-", 2);
        int limit = Integer.parseInt(request.getParam("limit"));
        boolean gzip = String.valueOf(request.getHeader("Accept-Encoding")).contains("gzip");
        Page page = new Page(
                resource, encoding, gzip, selector, Integer.parseInt(token[0]), Integer.parseInt(token[1]), limit);
        vertx.executeBlocking(
                        () -> page.version == 1 ? firstPages.computeIfAbsent(page, this::render) : render(page), false)
                .onSuccess(body -> (gzip ? response.putHeader("Content-Encoding", "gzip") : response).end(body))
                .onFailure(e -> response.setStatusCode(500).end(e.toString()));
    }

    private Buffer render(Page page) {
        int total = switch (page.resource) {
            case "pods" -> pods.lastKey() + 1;
            case "nodes" -> shape.nodes();
            case "namespaces" -> shape.namespaces();
            case "deployments", "replicasets" -> shape.deployments();
            case "events" -> shape.events();
            default -> 0;
        };
        List<String> items = new ArrayList<>();
        int next = page.from;
        for (; next < total && items.size() < page.limit; next++) {
            listed(page, next).ifPresent(items::add);
        }
        Buffer body = page.encoding.page(
                page.resource, "" + page.version, next < total ? page.version + "-" + next : "", items);
        return page.gzip ? gzip(body) : body;
    }

    private Optional<String> listed(Page page, int index) {
        return switch (page.resource) {
            case "nodes" -> Optional.of(blueprint.node(index));
            case "namespaces" -> Optional.of(blueprint.namespace(index));
            case "deployments" -> Optional.of(blueprint.controller("Deployment", index));
            case "replicasets" -> Optional.of(blueprint.controller("ReplicaSet", index));
            case "events" ->
                Optional.of(Event.stored(shape, index))
                        .filter(event -> event.matches(page.fieldSelector))
                        .map(event -> storedEvent(event, 1));
            default -> Optional.ofNullable(pods.get(index)).map(pod -> blueprint.storedPod(pod, 1));
        };
    }

    /** At the API server's own level, the fastest. */
    private static Buffer gzip(Buffer body) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes, 1 << 16) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            out.write(body.getBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Buffer.buffer(bytes.toByteArray());
    }
}
