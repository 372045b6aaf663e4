package kraftlet.exporter.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.UUID;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Finding;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What one instance's owner is told, and on which object. It names no node, cluster or other tenant. */
record Notice(ObjectRef subject, Recipient recipient, String project, Wording wording, Instant since) {
    // An Event's name may have 253 characters, of which the suffix takes 17.
    private static final int LONGEST_PREFIX = 200;

    /** The parts of an Event that say something. */
    record Wording(String type, String reason, String message, Map<String, String> labels) {
        static final Wording RECOVERED =
                new Wording("Normal", "InstanceRecovered", "Your instance is running.", Map.of());

        /** The reason for the fault is left out, since its witnesses are other tenants and their nodes. */
        static Wording of(Finding finding) {
            return new Wording(
                    "Warning",
                    "InstanceStuck",
                    finding.blame().consumerMessage(),
                    Map.of(
                            Event.EXPORTER + "/cause",
                            finding.cause().label(),
                            Event.EXPORTER + "/fault",
                            finding.fault().label()));
        }
    }

    Key key() {
        return recipient.key();
    }

    /** Tells its Event from every other. */
    String id() {
        return recipient.uid() + (wording.equals(Wording.RECOVERED) ? "/recovered" : "");
    }

    /** It depends on the object alone, so that replicas and restarts all write the same Event. */
    String eventName() {
        String prefix =
                key().name().substring(0, Math.min(LONGEST_PREFIX, key().name().length()));
        UUID hash = UUID.nameUUIDFromBytes((Event.EXPORTER + "/" + id()).getBytes(UTF_8));
        return prefix.replaceFirst("[.-]+$", "") + "." + String.format("%016x", hash.getMostSignificantBits());
    }

    /** The fields that a renewal changes. The count comes from the clock, so that replicas agree on it. */
    ObjectNode patch(Instant now, Duration renewal) {
        Instant first = Times.earlier(since, now);
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        wording.labels.forEach(patch.withObject("/metadata/labels")::put);
        return patch.put("message", wording.message)
                .put("firstTimestamp", first.truncatedTo(ChronoUnit.SECONDS).toString())
                .put("lastTimestamp", now.truncatedTo(ChronoUnit.SECONDS).toString())
                .put("count", (int) Math.min(
                        Integer.MAX_VALUE, 1 + Duration.between(first, now).dividedBy(renewal)));
    }

    /** @param version that in which the cluster serves the object */
    ObjectNode event(Instant now, Duration renewal, String version) {
        ApiResource resource = recipient.resource();
        Key key = key();
        ObjectNode event = patch(now, renewal)
                .put("apiVersion", "v1")
                .put("kind", "Event")
                .put("type", wording.type)
                .put("reason", wording.reason)
                .put("reportingComponent", Event.EXPORTER);
        event.putObject("source").put("component", Event.EXPORTER);
        event.withObject("/metadata").put("namespace", key.namespace()).put("name", eventName());
        event.putObject("involvedObject")
                .put("apiVersion", resource.group().isEmpty() ? version : resource.group() + "/" + version)
                .put("kind", resource.kind())
                .put("namespace", key.namespace())
                .put("name", key.name())
                .put("uid", recipient.uid().toString());
        return event;
    }
}
