package kraftlet.exporter.monitoring;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import kraftlet.exporter.testkit.Alertmanager;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.WebhookReceiver;
import tools.jackson.databind.JsonNode;

/** A database that scrapes targets and runs the shipped rules, with an Alertmanager on the example configuration. */
final class Monitor implements AutoCloseable {
    /** Alertmanager ends an alert that is not renewed in four such times, which a busy machine must not bring about. */
    private static final String RESEND = "7s";

    private final String name;
    private final WebhookReceiver receiver = WebhookReceiver.start();
    private final Alertmanager alertmanager = Alertmanager.start(Routing.impatient(receiver));
    private String url = "";
    private List<Runnable> stops = List.of();

    private Monitor(String name) {
        this.name = name;
    }

    /** These rules, but that pages wait 4s: promtool's tests check the real wait. */
    static List<Monitor> both(Path targets, String shipped) {
        Path rules = Scratch.file("rules.yaml", shipped.replace(" for: 2m\n", " for: 4s\n"));
        return List.of(prometheus(targets, rules), victoriaMetrics(targets, rules, "-rule.resendDelay=" + RESEND));
    }

    private static Monitor prometheus(Path targets, Path rules) {
        Monitor monitor = new Monitor("Prometheus");
        Prometheus prometheus = Prometheus.start(
                scraping(targets) + """
                rule_files: ["%s"]
                alerting: {alertmanagers: [{static_configs: [{targets: ["%s"]}]}]}
                """.formatted(rules, monitor.alertmanager.address()),
                "--rules.alert.resend-delay=" + RESEND);
        monitor.url = prometheus.url();
        monitor.stops = List.of(prometheus::close);
        return monitor;
    }

    /** Its delays are the defaults scaled down, so a recording is still read an evaluation late. */
    static Monitor victoriaMetrics(Path targets, Path rules, String... flags) {
        Monitor monitor = new Monitor("VictoriaMetrics");
        String address = Loopback.freeAddress();
        monitor.url = "http://" + address;
        Path data = Scratch.folder("victoria-metrics");
        Program database = Command.of("victoria-metrics", "-httpListenAddr=" + address, "-storageDataPath=" + data)
                .args("-promscrape.config=" + Scratch.file("scrape.yml", scraping(targets)))
                // Without it, a sample with a timestamp of its own is stored again at every scrape.
                .args("-dedup.minScrapeInterval=1ms")
                .args("-promscrape.config.strictParse=false", "-promscrape.fileSDCheckInterval=1s")
                .args("-search.latencyOffset=2s", "-search.disableCache", "-memory.allowedBytes=256MB")
                .start()
                .awaitOk(monitor.url + "/health");

        String rulesAddress = Loopback.freeAddress();
        Program vmalert = Command.of("vmalert", "-httpListenAddr=" + rulesAddress, "-rule=" + rules)
                .args("-datasource.url=" + monitor.url, "-datasource.queryStep=5m", "-evaluationInterval=2s")
                .args("-remoteWrite.url=" + monitor.url, "-remoteWrite.flushInterval=200ms")
                .args(List.of(flags))
                .args("-notifier.url=" + monitor.alertmanager.url())
                .start()
                .awaitOk("http://" + rulesAddress + "/health");
        // Left alone it shows a new series only after up to 10s, which is several of these evaluations.
        ScheduledExecutorService flusher = Executors.newSingleThreadScheduledExecutor();
        var unused = flusher.scheduleWithFixedDelay(
                () -> Http.get(monitor.url + "/internal/force_flush"), 0, 300, TimeUnit.MILLISECONDS);
        monitor.stops = List.of(flusher::shutdownNow, vmalert::close, database::close, () -> Scratch.delete(data));
        return monitor;
    }

    private static String scraping(Path targets) {
        return """
                global: {scrape_interval: 2s, evaluation_interval: 2s}
                scrape_configs: [{job_name: any-name, file_sd_configs: [{files: ["%s"]}]}]
                """.formatted(targets);
    }

    String url() {
        return url;
    }

    List<Sample> query(String promql) {
        return Prometheus.query(url, promql);
    }

    /** VictoriaMetrics only. */
    void push(String samples) {
        Http.body(Http.post(url + "/api/v1/import/prometheus", "text/plain", samples));
    }

    /** What a receiver has been sent, in order. */
    List<JsonNode> notifications(String receiverName) {
        return receiver.notifications().stream()
                .filter(sent -> sent.required("receiver").asString().equals(receiverName))
                .toList();
    }

    /** The alerts that Alertmanager holds. */
    JsonNode alerts() {
        return alertmanager.alerts();
    }

    @Override
    public void close() {
        stops.forEach(Runnable::run);
        alertmanager.close();
        receiver.close();
    }

    @Override
    public String toString() {
        return name;
    }
}
