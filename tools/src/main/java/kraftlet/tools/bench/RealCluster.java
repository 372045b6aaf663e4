package kraftlet.tools.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import tools.jackson.databind.JsonNode;

/** A real etcd and API server, filled through the API. */
final class RealCluster implements Cluster, AutoCloseable {
    private final Shape shape;
    private final Blueprint blueprint;
    private final Map<Integer, String> podUids = new ConcurrentHashMap<>();
    private final ControlPlane plane = ControlPlane.builder()
            // With nothing to compact its history in time, etcd would reach its default quota in a few kept runs.
            .etcdFlags("--quota-backend-bytes=" + (8L << 30))
            .start();

    RealCluster(Shape shape) {
        this.shape = shape;
        this.blueprint = new Blueprint(shape);
    }

    void fill() {
        IntStream.range(0, shape.namespaces()).forEach(i -> send("POST", "/namespaces", blueprint.namespace(i)));
        IntStream.range(0, shape.nodes()).parallel().forEach(i -> send("POST", "/nodes", blueprint.node(i)));
        IntStream.range(0, shape.pods()).parallel().forEach(i -> {
            create(Pod.initial(shape, i));
            writeStatus(Pod.initial(shape, i));
        });
        IntStream.range(0, shape.deployments()).parallel().forEach(i -> {
            for (String kind : List.of("Deployment", "ReplicaSet")) {
                JsonNode controller = Json.parse(blueprint.controller(kind, i));
                plane.api().create(controller);
                plane.api().patchStatus(controller, controller.get("status").toString());
            }
        });
        IntStream.range(0, shape.events()).parallel().forEach(i -> record(Event.stored(shape, i)));
    }

    String version() {
        return plane.api().get("/version").get("gitVersion").asString();
    }

    /** The size of a running pod's JSON, as the server returns it. */
    int podBytes() {
        return send("GET", path(Pod.initial(shape, 0)), "").length();
    }

    @Override
    public Path kubeconfig() {
        return plane.kubeconfig();
    }

    @Override
    public Shape shape() {
        return shape;
    }

    @Override
    public void create(Pod pod) {
        String stored = send("POST", collection(pod), blueprint.pod(pod));
        podUids.put(pod.index(), Json.parse(stored).at("/metadata/uid").asString());
    }

    @Override
    public void record(Event event) {
        String json = event.json(blueprint, podUids.get(event.pod().index()), "");
        send("POST", "/namespaces/" + blueprint.namespaceOf(event.pod()) + "/events", json);
    }

    @Override
    public void bind(Pod pod) {
        String binding = "{\"metadata\":{\"name\":\"%s\"},\"target\":{\"name\":\"%s\"}}";
        send("POST", path(pod) + "/binding", binding.formatted(blueprint.nameOf(pod), blueprint.nodeOf(pod)));
    }

    @Override
    public void writeStatus(Pod pod) {
        send("PATCH", path(pod) + "/status", "{\"status\":" + blueprint.status(pod) + "}");
    }

    void writeMessage(Pod pod) {
        send(
                "PATCH",
                path(pod) + "/status",
                "{\"status\":{\"message\":\"Checked %d times\"}}".formatted(pod.revision()));
    }

    @Override
    public void annotate(Pod pod) {
        String patch = "{\"metadata\":{\"annotations\":{\"example.com/reconciled\":\"%d\"}}}";
        send("PATCH", path(pod), patch.formatted(pod.revision()));
    }

    @Override
    public void delete(Pod pod) {
        send("DELETE", path(pod), "{\"gracePeriodSeconds\":0}");
    }

    @Override
    public void close() {
        plane.close();
    }

    private String collection(Pod pod) {
        return "/namespaces/" + blueprint.namespaceOf(pod) + "/pods";
    }

    private String path(Pod pod) {
        return collection(pod) + "/" + blueprint.nameOf(pod);
    }

    private String send(String method, String path, String json) {
        return Http.body(plane.api().send(method, "/api/v1" + path, json));
    }
}
