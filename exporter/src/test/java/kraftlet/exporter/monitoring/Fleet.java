package kraftlet.exporter.monitoring;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Exposition;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import tools.jackson.databind.JsonNode;

/** One server for the exporter's scrape of each cluster in fleet.yaml, and the file of targets that labels them. */
final class Fleet implements AutoCloseable {
    static final String WEST = "us-west-1-alice";
    static final String EAST = "us-east-1-alice";
    static final String LAB = "us-central-1-lab";
    static final String BLIND = "sa-east-1-blind";
    static final String SILENT = "sa-east-1-silent";
    static final Path RESOURCES = Repository.path("exporter/src/test/resources/kraftlet/exporter/monitoring");

    private static final Instant JUDGED_AT = Instant.parse("2026-09-14T19:00:00Z");
    private static final String DATA_AGE = "(?m)^(kraftlet_exporter_data_age_seconds\\S+) \\S+$";

    private final JsonNode plan = Json.yaml(Scratch.read(RESOURCES.resolve("fleet.yaml")));
    private final Map<String, String> pages = new ConcurrentHashMap<>();
    private final List<Map<String, ?>> targets = new ArrayList<>();
    private final Path targetsFile = Scratch.file("targets.json", "[]");
    private final HttpServer server;

    Fleet() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    Path targetsFile() {
        return targetsFile;
    }

    String address() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    /** What the exporter serves for a cluster of the plan, less the JVM's metrics. */
    String scrape(String cluster) {
        JsonNode entry = plan.findValue(cluster);
        Path dump = RESOURCES.resolve("../../..").resolve(entry.required("dump").asString());
        Report report =
                Diagnosis.DEFAULT.report(DumpReader.read(dump.normalize()).snapshot(JUDGED_AT), JUDGED_AT);
        Catalogue catalogue = new Catalogue(entry.path("maxSeries").asInt(5000));
        return linesStartingWith("kraftlet_", new Exposition(catalogue).write(report, Exposition.contentType(null)));
    }

    /** Has the clusters under one key of the plan scraped, each as two replicas that agree. */
    void publish(String part) {
        for (String cluster : plan.required(part).propertyNames()) {
            String scrape = scrape(cluster);
            serve(cluster, "a", scrape);
            serve(cluster, "b", scrape);
        }
    }

    /** Gives a cluster a replica that lost its API server 15 minutes ago, while it held another cluster's findings. */
    void addStaleReplica(String cluster, String findingsOf) {
        serve(
                cluster,
                "stale",
                scrape(findingsOf).replaceAll(DATA_AGE, "$1 900").replace("state=\"live\"", "state=\"stale\""));
    }

    /** Adds a cluster whose API server refuses its exporter, which then serves only its own metrics. */
    void addBlindCluster() {
        String own = linesStartingWith("kraftlet_exporter_", scrape(LAB));
        serve(BLIND, "a", own.replaceAll(DATA_AGE, "$1 42").replaceAll("state=\"\\w+\"", "state=\"forbidden\""));
    }

    /** Adds a cluster whose last samples are ten minutes old. */
    void addSilentCluster() {
        long then = Instant.now().minus(Duration.ofMinutes(10)).toEpochMilli();
        serve(SILENT, "a", scrape(LAB).replace("\n", " " + then + "\n"));
    }

    /** Serves a text in Prometheus' format as a target of the cluster, until it is withdrawn. */
    void serve(String cluster, String instance, String text) {
        String path = path(cluster, instance);
        if (pages.put(path, text) == null) {
            Map<String, String> labels = new HashMap<>(Map.of("instance", instance, "__metrics_path__", path));
            labels.put("cluster", cluster);
            labels.put("region", cluster.substring(0, cluster.lastIndexOf('-')));
            targets.add(Map.of("targets", List.of(address()), "labels", labels));
            Scratch.write(targetsFile, Json.tree(targets).toString());
        }
    }

    /** Serves a text that is in no file of targets, and returns its path. */
    String serveUnlisted(String text) {
        pages.put("/unlisted", text);
        return "/unlisted";
    }

    /** Makes every scrape of the cluster fail. */
    void withdraw(String cluster) {
        pages.keySet().removeIf(path -> path.startsWith(path(cluster, "")));
    }

    private static String path(String cluster, String instance) {
        return "/" + cluster + "/" + instance;
    }

    private static String linesStartingWith(String prefix, String text) {
        return text.lines().filter(line -> line.startsWith(prefix)).collect(joining("\n", "", "\n"));
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String page = pages.get(exchange.getRequestURI().getPath());
            byte[] body = (page == null ? "Gone" : page).getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
            exchange.sendResponseHeaders(page == null ? 503 : 200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
