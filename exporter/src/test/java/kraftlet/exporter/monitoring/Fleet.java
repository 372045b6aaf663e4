package kraftlet.exporter.monitoring;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import tools.jackson.databind.JsonNode;

/** A real exporter for each cluster of fleet.yaml, and the file of targets that labels them. */
final class Fleet implements AutoCloseable {
    static final String WEST = "us-west-1-alice";
    static final String EAST = "us-east-1-alice";
    static final String LAB = "us-central-1-lab";
    static final String BLIND = "sa-east-1-blind";
    static final String SILENT = "sa-east-1-silent";
    static final Path RESOURCES = Repository.path("exporter/src/test/resources/kraftlet/exporter/monitoring");

    private final JsonNode plan = Json.yaml(Scratch.read(RESOURCES.resolve("fleet.yaml")));
    private final Map<String, Exporter> exporters = new LinkedHashMap<>();
    private final List<Map<String, ?>> targets = new ArrayList<>();
    private final Path targetsFile = Scratch.file("targets.json", "[]");

    // It stands in for what no exporter over a dump can be, and answers 403 to all else, as an API server might.
    private final HttpServer standIn;
    private final Map<String, String> standInPages = new ConcurrentHashMap<>();

    Fleet() throws IOException {
        standIn = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        standIn.createContext("/", this::answer);
        standIn.start();
    }

    Path targetsFile() {
        return targetsFile;
    }

    /** Starts the clusters under one key of the plan, side by side. */
    void start(String part) {
        plan.required(part)
                .properties()
                .forEach(cluster -> exporters.put(cluster.getKey(), launch(cluster.getValue())));
        plan.required(part)
                .propertyNames()
                .forEach(cluster -> exporters.get(cluster).awaitReady());
    }

    private static Exporter launch(JsonNode cluster) {
        List<Object> args = new ArrayList<>(List.of("--at", "2026-09-14T19:00:00Z", "--from-file"));
        args.add(RESOURCES
                .resolve("../../..")
                .resolve(cluster.required("dump").asString())
                .normalize());
        cluster.path("flags").forEach(flag -> args.add(flag.asString()));
        return Exporter.with(args.toArray()).jvmFlags("-Xmx64m").launch();
    }

    /** Has them scraped. Each is scraped twice, which to a query is two replicas that agree. */
    void publish(String part) {
        for (String cluster : plan.required(part).propertyNames()) {
            add(cluster, "a", exporters.get(cluster).address(), "/metrics");
            add(cluster, "b", exporters.get(cluster).address(), "/metrics");
        }
        write();
    }

    /** Gives a cluster a replica that lost its API server 15 minutes ago, while it held another cluster's findings. */
    void addStaleReplica(String cluster, String findingsOf) {
        String fresh = exporters.get(findingsOf).scrape().text();
        serve(
                cluster,
                "stale",
                fresh.replaceAll("(?m)^(kraftlet_exporter_data_age_seconds\\S+) \\S+$", "$1 900")
                        .replace("state=\"live\"", "state=\"stale\""));
    }

    /** Serves a text in Prometheus' format as a target of the cluster, until it is withdrawn. */
    void serve(String cluster, String instance, String text) {
        String path = "/" + cluster + "/" + instance;
        standInPages.put(path, text);
        add(cluster, instance, standInAddress(), path);
        write();
    }

    void withdraw(String cluster, String instance) {
        standInPages.remove("/" + cluster + "/" + instance);
    }

    /** Adds a cluster whose API server refuses its exporter. */
    void addBlindCluster() {
        Path kubeconfig = Scratch.file("kubeconfig", """
                apiVersion: v1
                kind: Config
                current-context: blind
                contexts: [{name: blind, context: {cluster: blind, user: blind}}]
                clusters: [{name: blind, cluster: {server: "http://%s"}}]
                users: [{name: blind, user: {token: refused}}]
                """.formatted(standInAddress()));
        Exporter exporter =
                Exporter.with("--kubeconfig", kubeconfig).jvmFlags("-Xmx64m").start();
        exporters.put(BLIND, exporter);
        add(BLIND, "a", exporter.address(), "/metrics");
        write();
    }

    Exporter exporter(String cluster) {
        return exporters.get(cluster);
    }

    private void add(String cluster, String instance, String address, String path) {
        Map<String, String> labels = new HashMap<>(Map.of("instance", instance, "__metrics_path__", path));
        labels.put("cluster", cluster);
        labels.put("region", cluster.substring(0, cluster.lastIndexOf('-')));
        targets.add(Map.of("targets", List.of(address), "labels", labels));
    }

    private void write() {
        Scratch.write(targetsFile, Json.tree(targets).toString());
    }

    private String standInAddress() {
        return "127.0.0.1:" + standIn.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String page = standInPages.get(exchange.getRequestURI().getPath());
            byte[] body = (page == null ? "Forbidden" : page).getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
            exchange.sendResponseHeaders(page == null ? 403 : 200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        exporters.values().forEach(Exporter::close);
        standIn.stop(0);
    }
}
