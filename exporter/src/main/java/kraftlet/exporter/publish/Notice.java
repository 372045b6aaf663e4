package kraftlet.exporter.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Tenancy;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What one stuck instance's owner is told, and on which object. It names no node, cluster, cause or other tenant. */
record Notice(ApiResource resource, Key key, String uid, String project, String message, Instant since) {
    static final String REASON = "InstanceStuck";

    // An Event's name may have 253 characters, of which the suffix takes 17.
    private static final int LONGEST_PREFIX = 200;

    /** A notice for each stuck instance, in the findings' order: on its Instance, or on its pod where it has none. */
    static List<Notice> of(List<Finding> findings, Inventory inventory) {
        Map<Key, Finding> stuck = new LinkedHashMap<>();
        for (Finding finding : findings) {
            if (finding.tenancy() != null) {
                stuck.putIfAbsent(finding.key(), finding);
            }
        }
        Map<Key, String> instances = new HashMap<>();
        Map<Key, String> pods = new HashMap<>();
        for (Instance instance : stuck.isEmpty() ? List.<Instance>of() : inventory.instances()) {
            if (stuck.containsKey(instance.key())) {
                instances.put(instance.key(), instance.uid());
            }
        }
        for (Pod pod : instances.size() == stuck.size() ? List.<Pod>of() : inventory.pods()) {
            if (stuck.containsKey(pod.key())) {
                pods.put(pod.key(), pod.uid());
            }
        }
        List<Notice> notices = new ArrayList<>();
        stuck.forEach((key, finding) -> {
            String uid = instances.getOrDefault(key, pods.get(key));
            Tenancy owner = finding.tenancy();
            if (uid != null && owner != null && finding.grounds().diagnosed()) {
                ApiResource resource = instances.containsKey(key) ? ApiResource.INSTANCES : ApiResource.PODS;
                notices.add(new Notice(
                        resource, key, uid, owner.project(), finding.blame().consumerMessage(), finding.since()));
            }
        });
        return notices;
    }

    /** It depends on the object alone, so that replicas and restarts all write the same Event. */
    String eventName() {
        String prefix =
                key.name().substring(0, Math.min(LONGEST_PREFIX, key.name().length()));
        UUID hash = UUID.nameUUIDFromBytes((Event.EXPORTER + "/" + uid).getBytes(UTF_8));
        return prefix.replaceFirst("[.-]+$", "") + "." + String.format("%016x", hash.getMostSignificantBits());
    }

    /** The fields that a renewal changes. The count comes from the clock, so that replicas agree on it. */
    ObjectNode patch(Instant now, Duration renewal) {
        Instant first = Times.earlier(since, now);
        return JsonNodeFactory.instance
                .objectNode()
                .put("message", message)
                .put("firstTimestamp", first.truncatedTo(ChronoUnit.SECONDS).toString())
                .put("lastTimestamp", now.truncatedTo(ChronoUnit.SECONDS).toString())
                .put("count", (int) Math.min(
                        Integer.MAX_VALUE, 1 + Duration.between(first, now).dividedBy(renewal)));
    }

    /** @param version that in which the cluster serves the object */
    ObjectNode event(Instant now, Duration renewal, String version) {
        ObjectNode event = patch(now, renewal)
                .put("apiVersion", "v1")
                .put("kind", "Event")
                .put("type", "Warning")
                .put("reason", REASON)
                .put("reportingComponent", Event.EXPORTER);
        event.putObject("source").put("component", Event.EXPORTER);
        event.putObject("metadata").put("namespace", key.namespace()).put("name", eventName());
        event.putObject("involvedObject")
                .put("apiVersion", resource.group().isEmpty() ? version : resource.group() + "/" + version)
                .put("kind", resource.kind())
                .put("namespace", key.namespace())
                .put("name", key.name())
                .put("uid", uid);
        return event;
    }
}
