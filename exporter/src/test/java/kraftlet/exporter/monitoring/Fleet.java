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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Exposition;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Starts;
import kraftlet.exporter.source.Dump;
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

    static final Instant JUDGED_AT = Instant.parse("2026-09-14T19:00:00Z");
    private static final String DATA_AGE = "(?m)^(kraftlet_exporter_data_age_seconds\\S+) \\S+$";

    private final JsonNode plan = Json.yaml(Scratch.read(RESOURCES.resolve("fleet.yaml")));
    private final Map<String, Dump> dumps = new HashMap<>();
    private final Map<String, String> pages = new ConcurrentHashMap<>();
    private final List<Map<String, ?>> targets = new ArrayList<>();
    private final Set<String> listed = new HashSet<>();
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
        return scrape(cluster, JUDGED_AT);
    }

    String scrape(String cluster, Instant at) {
        JsonNode entry = plan.findValue(cluster);
        Dump dump = dumps.computeIfAbsent(
                cluster,
                any -> DumpReader.read(RESOURCES
                        .resolve("../../..")
                        .resolve(entry.required("dump").asString())
                        .normalize()));
        Report report = Diagnosis.DEFAULT.report(dump.snapshot(at), at);
        Catalogue catalogue = new Catalogue(entry.path("maxSeries").asInt(5000));
        String scrape = new Exposition(catalogue).write(report, Exposition.contentType(null));
        // These stay at zero over a dump, and their recordings would appear at some point in the first minutes.
        return linesStartingWith("kraftlet_", scrape).replaceAll("(?m)^kraftlet_instance_start.*\n", "");
    }

    List<String> clusters(String part) {
        return List.copyOf(plan.required(part).propertyNames());
    }

    static String region(String cluster) {
        return cluster.substring(0, cluster.lastIndexOf('-'));
    }

    /** Has the clusters under one key of the plan scraped, each as two replicas that agree. */
    void publish(String part) {
        for (String cluster : clusters(part)) {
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

    /** A dump has no starts. These are one minute's, as the rules would have recorded them 40 minutes ago. */
    void addStarts(String cluster, int onTime, int late) {
        long then = Instant.now().minus(Duration.ofMinutes(40)).toEpochMilli();
        serve(cluster, "starts", starts(onTime, late).replace("\n", " " + then + "\n"));
    }

    /** The recordings of one minute's starts. Those that are on time take 20 s at most. */
    static String starts(int onTime, int late) {
        String count =
                "cluster_runtime_result:kraftlet_instance_starts:increase1m{runtime=\"unikraft\",result=\"%s\"} %d\n";
        String bucket = "cluster_runtime_le:kraftlet_instance_start_duration_seconds_bucket:increase1m"
                + "{runtime=\"unikraft\",le=\"%s\"} %d\n";
        StringBuilder text = new StringBuilder(count.formatted("on_time", onTime) + count.formatted("late", late));
        for (double bound : Starts.BOUNDS) {
            text.append(bucket.formatted(bound, Math.round(onTime * Math.min(1, bound / 20))));
        }
        // 200 instances are wanted, and each late start has lost two minutes.
        text.append("cluster_runtime:kraftlet_wanted_instance_seconds:increase1m{runtime=\"unikraft\"} 12000\n");
        text.append("cluster_runtime_cause:kraftlet_stuck_instance_seconds:increase1m"
                + "{runtime=\"unikraft\",cause=\"not_starting\",fault=\"platform\"} %d\n".formatted(120 * late));
        return text + bucket.formatted("+Inf", onTime + late);
    }

    /** Serves a text in Prometheus' format as a target of the cluster, until it is withdrawn. */
    synchronized void serve(String cluster, String instance, String text) {
        String path = path(cluster, instance);
        pages.put(path, text);
        if (listed.add(path)) {
            Map<String, String> labels = new HashMap<>(Map.of("instance", instance, "__metrics_path__", path));
            labels.put("cluster", cluster);
            labels.put("region", region(cluster));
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
