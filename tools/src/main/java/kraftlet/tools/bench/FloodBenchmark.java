package kraftlet.tools.bench;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;

/** What a flood of findings costs a real Prometheus that runs the shipped rules. */
final class FloodBenchmark {
    private static final int SUBJECTS = 5000;
    private static final int PROJECTS = 50;
    private static final int INSTANCES_PER_WORKLOAD = 10;
    private static final int ROUNDS = 3;
    private static final String INTERVAL = "15s";

    private FloodBenchmark() {}

    /** A Markdown table. */
    static String run() throws IOException {
        Table table = new Table("5,000 stuck instances and 5,000 stuck workloads", "alerts", "CPU per evaluation, s");
        // Every group runs at one interval, so that a round holds one evaluation of each, and one scrape.
        String rules = Scratch.read(Repository.path("alerts/kraftlet.rules.yaml"))
                .replace("interval: 1m", "interval: " + INTERVAL);
        measure("the rules as shipped", rules, table);
        measure(
                "with maxAlerts lifted",
                rules.replaceAll("(topk by \\([^)]*\\) \\()\\d{3},", "$1" + SUBJECTS + ","),
                table);
        return table.toString();
    }

    private static void measure(String title, String rules, Table table) throws IOException {
        byte[] scrape = flood().getBytes(StandardCharsets.UTF_8);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
                exchange.sendResponseHeaders(200, scrape.length);
                exchange.getResponseBody().write(scrape);
            }
        });
        server.start();
        try (Prometheus prometheus = Prometheus.start("""
                global: {scrape_interval: %1$s, evaluation_interval: %1$s}
                rule_files: ["%2$s"]
                scrape_configs: [{job_name: flood, static_configs: [{targets: ["127.0.0.1:%3$d"], labels: {cluster: a}}]}]
                """.formatted(
                INTERVAL, Scratch.file("rules.yaml", rules), server.getAddress().getPort()))) {
            Wait.patiently().pollInterval(Duration.ofSeconds(1)).until(() -> alerts(prometheus) > 500);
            List<Double> rounds = new ArrayList<>();
            double before = cpuAfterNextRound(prometheus);
            for (int round = 0; round < ROUNDS; round++) {
                double after = cpuAfterNextRound(prometheus);
                rounds.add(after - before);
                before = after;
            }
            Collections.sort(rounds);
            table.row(title, Table.number(alerts(prometheus)), Table.number(rounds.get(ROUNDS / 2)));
        } finally {
            server.stop(0);
        }
    }

    private static double alerts(Prometheus prometheus) {
        return prometheus.query("count(ALERTS) or vector(0)").get(0).value();
    }

    private static double cpuAfterNextRound(Prometheus prometheus) {
        String last = lastEvaluation(prometheus);
        // Seldom, since Prometheus pays for each answer.
        Wait.patiently()
                .pollInterval(Duration.ofSeconds(3))
                .until(() -> !lastEvaluation(prometheus).equals(last));
        ProcessHandle process = ProcessHandle.of(prometheus.program().pid()).orElseThrow();
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    private static String lastEvaluation(Prometheus prometheus) {
        return Http.body(Http.get(prometheus.url() + "/metrics"))
                .lines()
                .filter(line -> line.startsWith("prometheus_rule_group_last_evaluation_timestamp_seconds"))
                .filter(line -> line.contains("kraftlet.findings"))
                .findAny()
                .orElseThrow();
    }

    private static String flood() {
        StringBuilder text = new StringBuilder("""
                kraftlet_exporter_build_info{version="1"} 1
                kraftlet_exporter_data_age_seconds{resource="pods"} 1
                kraftlet_runtime_available{runtime="unikraft"} 1
                kraftlet_stuck_instances{%1$s} %2$d
                kraftlet_stuck_instances_max_duration_seconds{%1$s} 7200
                """.formatted(
                        "runtime=\"unikraft\",state=\"unschedulable\",cause=\"insufficient_capacity\",fault=\"platform\"",
                        SUBJECTS));
        for (int i = 0; i < SUBJECTS; i++) {
            int workload = i / INSTANCES_PER_WORKLOAD;
            String instance = "project=\"p-%1$d\",instance_namespace=\"ns-%1$d\",instance_name=\"web-%2$d\""
                    .formatted(workload % PROJECTS, i);
            String other = "workload_namespace=\"ns-%d\",workload_kind=\"Deployment\",workload_name=\"app-%d\""
                    .formatted(i % PROJECTS, i);
            text.append("""
                    kraftlet_instance_unschedulable_duration_seconds{%1$s,runtime="unikraft",fault="platform",%3$s} 7200
                    kraftlet_stuck_instance_info{%1$s,location="dfw",workload="shop-%4$d",upstream_namespace="default"} 1
                    kraftlet_workload_stuck_pods{%2$s,state="unschedulable",%3$s} 1
                    kraftlet_workload_stuck_duration_seconds{%2$s,state="unschedulable",%3$s} 7200
                    """.formatted(instance, other, "cause=\"insufficient_capacity\",detail=\"memory\"", workload));
        }
        return text.toString();
    }
}
