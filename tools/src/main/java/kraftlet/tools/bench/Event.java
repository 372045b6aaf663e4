package kraftlet.tools.bench;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * An Event about a pod.
 *
 * @param serial tells it from the pod's other Events of that reason
 */
record Event(Pod pod, Reason reason, int serial) {
    enum Reason {
        SCHEDULED("Normal", "Scheduled", "default-scheduler", "Successfully assigned %s to a node"),
        PULLED("Normal", "Pulled", "kubelet", "Container image of %s already present on machine"),
        STARTED("Normal", "Started", "kubelet", "Started container app of %s"),
        UNHEALTHY("Warning", "Unhealthy", "kubelet", "Readiness probe of %s failed with status code 503"),
        BACK_OFF("Warning", "BackOff", "kubelet", "Back-off restarting failed container app in pod %s"),
        FAILED_MOUNT(
                "Warning", "FailedMount", "kubelet", "MountVolume.SetUp failed for volume config of %s: timed out"),
        FAILED_SCHEDULING("Warning", "FailedScheduling", "default-scheduler", "No node is available for %s");

        private final String type;
        private final String word;
        private final String from;
        private final String message;

        Reason(String type, String word, String from, String message) {
            this.type = type;
            this.word = word;
            this.from = from;
            this.message = message;
        }
    }

    /** The Events go round all pods. Of those about a running pod, half are Warnings that it has overcome. */
    static Event stored(Shape shape, int index) {
        // A prime stride, so that a few Events reach the stuck pods too, which come last.
        int pod = (int) (index * 7919L % shape.pods());
        List<Reason> reasons = List.of(Reason.values());
        Reason reason = pod >= shape.running()
                ? Reason.FAILED_SCHEDULING
                : reasons.get((index + index / shape.pods()) % (reasons.size() - 1));
        return new Event(Pod.initial(shape, pod), reason, -1 - index);
    }

    String json(Blueprint blueprint, String podUid, String resourceVersion) {
        String name = blueprint.nameOf(pod);
        return """
                {"kind":"Event","apiVersion":"v1","metadata":{"name":"%s.%x%x","namespace":"%s","resourceVersion":"%s"},\
                "involvedObject":{"kind":"Pod","apiVersion":"v1","namespace":"%4$s","name":"%1$s","uid":"%6$s"},\
                "type":"%7$s","reason":"%8$s","source":{"component":"%9$s"},"reportingComponent":"%9$s","message":"%10$s",\
                "count":1,"firstTimestamp":"%11$s","lastTimestamp":"%11$s"}""".formatted(
                        name,
                        serial,
                        reason.word.hashCode(),
                        blueprint.namespaceOf(pod),
                        resourceVersion,
                        podUid,
                        reason.type,
                        reason.word,
                        reason.from,
                        reason.message.formatted(name),
                        Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    /** Whether it meets a field selector's terms on its type, its reason and its object's kind. */
    boolean matches(String fieldSelector) {
        return fieldSelector.isEmpty()
                || List.of(fieldSelector.split(",", -1)).stream().allMatch(term -> {
                    String[] sides = term.split("!?=", 2);
                    String value = switch (sides[0]) {
                        case "type" -> reason.type;
                        case "reason" -> reason.word;
                        case "involvedObject.kind" -> "Pod";
                        case "source", "reportingComponent" -> reason.from;
                        default -> throw new IllegalArgumentException("the stand-in cannot select by " + term);
                    };
                    return value.equals(sides[1]) != term.contains("!=");
                });
    }
}
