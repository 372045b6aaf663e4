package kraftlet.exporter.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** A real Prometheus. */
public final class Prometheus implements AutoCloseable {
    private final String address = Loopback.freeAddress();
    private final Path folder = Scratch.folder("prometheus-data");
    private final Program program;

    private Prometheus(String config, String... flags) {
        program = Command.of(
                        "prometheus",
                        "--config.file=" + Scratch.file("prometheus.yml", config),
                        "--storage.tsdb.path=" + folder,
                        "--web.listen-address=" + address)
                .args(List.of(flags))
                .start()
                .awaitOk(url() + "/-/ready");
    }

    /** Takes the text of prometheus.yml, in which paths must be absolute. */
    public static Prometheus start(String config, String... flags) {
        return new Prometheus(config, flags);
    }

    public String url() {
        return "http://" + address;
    }

    public Program program() {
        return program;
    }

    public List<Sample> query(String promql) {
        return query(url(), promql);
    }

    /** An instant query that gives a vector, on any server with Prometheus' API. */
    public static List<Sample> query(String serverUrl, String promql) {
        String answer = Http.body(Http.post(
                serverUrl + "/api/v1/query", "application/x-www-form-urlencoded", "query=" + Http.encode(promql)));
        return Json.parse(answer)
                .at("/data/result")
                .valueStream()
                .map(Prometheus::sample)
                .toList();
    }

    private static Sample sample(JsonNode series) {
        Map<String, String> labels = Json.strings(series.required("metric"));
        String name = Objects.requireNonNullElse(labels.remove("__name__"), "");
        return new Sample(name, labels, Scrape.number(series.at("/value/1").asString()));
    }

    @Override
    public void close() {
        program.close();
        Scratch.delete(folder);
    }
}
