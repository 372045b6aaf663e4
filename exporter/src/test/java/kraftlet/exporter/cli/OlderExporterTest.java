package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code --server} against a stand-in for the last release, which judges neither what is known nor what serves. */
class OlderExporterTest {
    private static final String REPORT = """
            {"cluster": "old", "origin": "live", "time": "2026-09-14T19:00:00Z", "stale": false, "omitted": 0, "outside": 0, %s
             "read": {"nodes": 1, "pods": 1}, "problems": [], "findings": [], "notes": [%s],
             "runtimes": [{"name": "unikraft", "available": true, "nodes": {"usable": 1}, "headroom": {"d1-standard-2": 4}}],
             "sources": [{"resource": "instances", "state": "%s", "ageSeconds": 3, "listed": false, "stale": false}]}""";

    private HttpServer exporter;
    private volatile String instances = "absent";
    private volatile String note = "";

    @BeforeEach
    void start() throws IOException {
        exporter = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        exporter.createContext("/api/v1/report", exchange -> {
            String query = requireNonNullElse(exchange.getRequestURI().getQuery(), "");
            String exists = query.matches(".*(project|namespace|name|node)=.*")
                    ? "\"exists\": " + query.equals("name=fine") + ","
                    : "";
            boolean refused = query.contains("upstream=");
            exchange.sendResponseHeaders(refused ? 400 : 200, 0);
            exchange.getResponseBody()
                    .write((refused
                                    ? "{\"error\": \"'upstream' is unknown\"}"
                                    : REPORT.formatted(exists, note, instances))
                            .getBytes(UTF_8));
            exchange.close();
        });
        exporter.start();
    }

    @AfterEach
    void stop() {
        exporter.stop(0);
    }

    private Run run(String command) {
        return Run.of((Object[])
                (command + " --server http://127.0.0.1:" + exporter.getAddress().getPort()).split(" ", -1));
    }

    @Test
    void itsHealthIsReadAndWhetherItServesIsNotGuessed() {
        assertThat(run("explain").assertStatus(0).out()).contains("Nothing is stuck", "available, serving not known");
        assertThat(run("fleet").assertStatus(0).out()).containsPattern("old +ok +unknown +1 +4 +0");
    }

    @Test
    void whatItCannotSeeIsNotHealth() {
        instances = "forbidden";
        assertThat(run("explain").assertStatus(2).out()).contains("Instances are forbidden");
        instances = "live";
        note = "\"Some pods do not decode and are left out: apps/broken.\"";
        assertThat(run("fleet").assertStatus(2).out()).containsPattern("old +unknown .*apps/broken");
    }

    @Test
    void namesAreLookedUpAsFarAsItCan() {
        run("explain fine").assertStatus(0);
        run("explain instance/typo").assertRefused("nothing that matches");
        run("explain shop").assertRefused("too old to say");
        run("explain workload/shop").assertRefused("too old to say");
        assertThat(run("fleet --workload shop").assertStatus(2).out()).contains("for 1 it is not known");
    }
}
