package kraftlet.exporter.source.decode;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** Decodes a pod. */
record PodDecoder(Pool pool) {
    static final String MIRROR = "kubernetes.io/config.mirror";
    private static final int LONGEST_MESSAGE = 1024;

    Pod decode(Key key, Fields object) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        Map<String, String> labels = pool.labels(metadata.textMap("labels"));
        Pod.Controller controller = controller(metadata, labels);
        Instant created = metadata.time("creationTimestamp");
        Instant deleted = metadata.time("deletionTimestamp");
        Pod.Phase phase = phase(status);
        return new Pod(
                key,
                labels,
                controller,
                metadata.object("annotations").has(MIRROR)
                        || (controller != null && controller.kind().equals("Node")),
                created == null ? null : pool.share(created),
                deleted == null ? null : new Pod.Deletion(deleted, metadata.texts("finalizers")),
                pool.share(spec.text("nodeName")),
                new ConstraintsDecoder(pool, key.namespace(), labels).decode(spec, status),
                claims(key, spec, true),
                claims(key, spec, false),
                phase,
                scheduled(status.condition("PodScheduled")),
                phase == Pod.Phase.PENDING ? waiting(status) : null);
    }

    private Pod.@Nullable Controller controller(Fields metadata, Map<String, String> labels) {
        for (Fields owner : metadata.objects("ownerReferences")) {
            if (owner.flag("controller")) {
                String kind = owner.text("kind");
                String name = owner.text("name");
                String hash = labels.get("pod-template-hash");
                if (kind.equals("ReplicaSet") && hash != null && name.endsWith("-" + hash)) {
                    kind = "Deployment";
                    name = name.substring(0, name.length() - hash.length() - 1);
                }
                // The API server checks the length of neither, and both become labels.
                return pool.share(new Pod.Controller(pool.share(Text.clip(kind, 63)), Text.clip(name, 253)));
            }
        }
        return null;
    }

    private static List<String> claims(Key pod, Fields spec, boolean withNamed) {
        Set<String> claims = new LinkedHashSet<>();
        for (Fields volume : spec.objects("volumes")) {
            if (withNamed && volume.has("persistentVolumeClaim")) {
                claims.add(volume.object("persistentVolumeClaim").text("claimName"));
            } else if (volume.has("ephemeral")) {
                claims.add(pod.name() + "-" + volume.text("name"));
            }
        }
        return List.copyOf(claims);
    }

    private static Pod.Phase phase(Fields status) {
        return switch (status.text("phase", "Pending")) {
            case "Pending" -> Pod.Phase.PENDING;
            case "Running" -> Pod.Phase.RUNNING;
            case "Succeeded" -> Pod.Phase.SUCCEEDED;
            case "Failed" -> Pod.Phase.FAILED;
            default -> Pod.Phase.UNKNOWN;
        };
    }

    private Pod.@Nullable Scheduled scheduled(Fields condition) {
        if (!condition.has("type")) {
            return null;
        }
        return pool.share(new Pod.Scheduled(
                condition.is("True"),
                pool.share(condition.text("reason")),
                pool.share(Text.clip(condition.text("message"), LONGEST_MESSAGE)),
                condition.time("lastTransitionTime")));
    }

    /** The container that says most: one whose fault is the owner's, else one that waits on more than its turn. */
    private static Pod.@Nullable Waiting waiting(Fields status) {
        List<Pod.Waiting> all =
                new ArrayList<>(status.each("initContainerStatuses", container -> waiting(container, true)));
        all.addAll(status.each("containerStatuses", container -> waiting(container, false)));
        return all.stream()
                .filter(waiting -> !waiting.reason().isEmpty())
                .min(Comparator.comparing((Pod.Waiting waiting) -> !waiting.isOwnersFault())
                        .thenComparing(waiting -> waiting.reason().equals("PodInitializing")))
                .orElse(null);
    }

    private static Pod.Waiting waiting(Fields container, boolean init) {
        Fields state = container.object("state");
        String reason = state.object("waiting").text("reason");
        // Between crashes the container runs; its last state keeps the cause from flapping.
        Fields ended = state.has("terminated")
                ? state.object("terminated")
                : container.object("lastState").object("terminated");
        boolean crashed = ended.integer("exitCode", 0) != 0 && !state.has("waiting");
        boolean failed = init && (crashed || reason.equals("CrashLoopBackOff"));
        return new Pod.Waiting(
                container.text("name"), failed && reason.isEmpty() ? ended.text("reason", "Error") : reason, failed);
    }
}
