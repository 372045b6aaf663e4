package kraftlet.exporter.monitoring;

import java.nio.file.Path;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.WebhookReceiver;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The example Alertmanager configuration. */
final class Routing {
    static final Path FILE = Repository.path("alerts/alertmanager.example.yaml");

    private Routing() {}

    /** The example with no waiting, and with every webhook's address replaced by the receiver's. */
    static String impatient(WebhookReceiver receiver) {
        ObjectNode config = Json.yaml(Scratch.read(FILE));
        for (JsonNode route : config.findParents("group_wait")) {
            ((ObjectNode) route).put("group_wait", "1s").put("group_interval", "1s");
        }
        config.findParents("url").forEach(webhook -> ((ObjectNode) webhook).put("url", receiver.url()));
        return config.toString();
    }
}
