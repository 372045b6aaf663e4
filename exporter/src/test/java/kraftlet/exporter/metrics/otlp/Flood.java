package kraftlet.exporter.metrics.otlp;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scrape;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A cluster with any number of stuck instances, and the comparison of its push with its scrape. */
final class Flood {
    static final Instant NOW = Instant.parse("2026-09-14T19:00:00Z");
    static final String FINDING = "kraftlet_instance_unschedulable_duration_seconds";

    private Flood() {}

    static String dump(String namespace, int instances) {
        ObjectNode dump = Json.yaml("{apiVersion: v1, kind: List}");
        ArrayNode items =
                dump.putArray("items").add(Manifests.node("worker")).add(Manifests.namespace(namespace, "über \"p\""));
        ObjectNode pod = Manifests.instancePod(namespace, "web");
        pod.withObject("/metadata")
                .put("creationTimestamp", NOW.minusSeconds(3600).toString());
        pod.set(
                "status",
                Json.yaml(Manifests.rejectedSince(NOW.minusSeconds(3600), "no node"))
                        .put("phase", "Pending"));
        for (int i = 0; i < instances; i++) {
            pod.withObject("/metadata").put("name", "web-" + i);
            items.add(pod.deepCopy());
        }
        return dump.toString();
    }

    /** By sets, because AssertJ compares lists in any order in quadratic time. */
    static void assertSameSeries(Receiver.Push push, Scrape scrape, int findings) {
        List<Sample> pushed = push.samples();
        Set<Sample> scraped = new HashSet<>(scrape.samples());
        scraped.removeIf(sample -> !sample.name().startsWith("kraftlet_"));

        assertThat(scrape.series(FINDING)).hasSize(findings);
        assertThat(pushed.stream().filter(sample -> !scraped.remove(sample)).limit(5))
                .as("pushed twice, or not scraped")
                .isEmpty();
        assertThat(scraped.stream().limit(5)).as("scraped and not pushed").isEmpty();
    }
}
