package kraftlet.exporter.testkit;

import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** A real Alertmanager, with no peers. */
public final class Alertmanager implements AutoCloseable {
    private final String address = Loopback.freeAddress();
    private final Program program;

    private Alertmanager(String config) {
        Path file = Scratch.file("alertmanager.yml", config);
        program = Command.of(
                        "alertmanager",
                        "--config.file=" + file,
                        "--storage.path=" + file.resolveSibling("data"),
                        "--web.listen-address=" + address,
                        "--cluster.listen-address=")
                .start()
                .awaitOk(url() + "/-/ready");
    }

    /** Takes the text of alertmanager.yml. */
    public static Alertmanager start(String config) {
        return new Alertmanager(config);
    }

    /** {@code 127.0.0.1:port}. */
    public String address() {
        return address;
    }

    public String url() {
        return "http://" + address;
    }

    public Program program() {
        return program;
    }

    /** The alerts that it holds, inhibited ones included. */
    public JsonNode alerts() {
        return Json.parse(Http.body(Http.get(url() + "/api/v2/alerts")));
    }

    @Override
    public void close() {
        program.close();
    }
}
