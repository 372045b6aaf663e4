package kraftlet.exporter.source.kinds;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/** Events. The API server is asked for core/v1; a dump may hold the same Events under events.k8s.io's field names. */
final class EventKind {
    static final String OTHER_GROUP = "events.k8s.io";
    private static final String COMBINED = "(combined from similar events): ";

    /** Reasons that explain nothing. Most of a cluster's Events have them, and the last two hold a probe's or a hook's output. */
    private static final List<String> ROUTINE = List.of(
            "Scheduled",
            "Pulled",
            "Created",
            "SuccessfulCreate",
            "ScalingReplicaSet",
            "ProbeWarning",
            "FailedPreStopHook");

    /** Of these reasons' messages only the kubelet's own opening is kept. The rest is what a probe or a hook printed. */
    private static final Map<String, Pattern> OPENINGS = Map.of(
            "Unhealthy", Pattern.compile("(Liveness|Readiness|Startup) probe (failed|errored)"),
            "Killing", Pattern.compile("Container [a-z0-9-]+ failed (liveness|startup) probe|FailedPostStartHook"),
            "FailedPostStartHook", Pattern.compile("(PostStartHook failed)?"));

    private static final Schema TARGET = Schema.EMPTY
            .text(1, "kind")
            .text(2, "namespace")
            .text(3, "name")
            .text(4, "uid")
            .text(7, "fieldPath");
    private static final Schema SOURCE = Schema.EMPTY.text(1, "component");
    private static final Schema SCHEMA = Metadata.object(Metadata.NAME.time(8, "creationTimestamp"))
            .object(2, "involvedObject", TARGET)
            .text(3, "reason")
            .text(4, "message")
            .object(5, "source", SOURCE)
            .time(6, "firstTimestamp")
            .time(7, "lastTimestamp")
            .integer(8, "count")
            .text(9, "type")
            .time(10, "eventTime")
            .object(11, "series", Schema.EMPTY.integer(1, "count").time(2, "lastObservedTime"))
            .text(14, "reportingComponent")
            .and("regarding", TARGET)
            .and("deprecatedSource", SOURCE)
            .and(
                    "note",
                    "reportingController",
                    "deprecatedFirstTimestamp",
                    "deprecatedLastTimestamp",
                    "deprecatedCount");

    static final KindReader KIND = KindReader.protobuf(ApiResource.EVENTS, SCHEMA, EventKind::decode)
            .only(fieldSelector(), EventKind::canExplain);

    private EventKind() {}

    private static String fieldSelector() {
        return ROUTINE.stream()
                .map(reason -> "reason!=" + reason)
                .collect(Collectors.joining(",", "", ",reportingComponent!=" + Event.EXPORTER));
    }

    /** Autoscalers, schedulers and provisioners report in Normal Events, on pods and claims. */
    private static boolean canExplain(Fields event) {
        String reason = event.text("reason");
        if (ROUTINE.contains(reason) || from(event).equals(Event.EXPORTER)) {
            return false;
        }
        Pattern opening = OPENINGS.get(reason);
        if (opening != null) {
            return opening.matcher(message(event)).lookingAt();
        }
        ApiResource about = ApiResource.of("", target(event).text("kind"));
        // Only its many deletions show that a StatefulSet keeps replacing a pod.
        return reason.equals("SuccessfulDelete")
                ? about == ApiResource.STATEFUL_SETS
                : about == ApiResource.PODS
                        || about == ApiResource.CLAIMS
                        || (isWarning(event) && (about != null || reason.equals(Event.FAILED_CREATE)));
    }

    private static String message(Fields event) {
        String message = event.text(either(event, "message", "note"));
        return message.startsWith(COMBINED) ? message.substring(COMBINED.length()) : message;
    }

    private static String withoutOutput(Fields event) {
        Pattern pattern = OPENINGS.get(event.text("reason"));
        if (pattern == null) {
            return message(event);
        }
        Matcher opening = pattern.matcher(message(event));
        return opening.lookingAt() ? opening.group() : "";
    }

    /** The name in a field path such as {@code spec.containers{app}}. */
    private static String container(Fields target) {
        String path = target.text("fieldPath");
        return path.endsWith("}") ? Text.clip(path.substring(path.indexOf('{') + 1, path.length() - 1), 63) : "";
    }

    private static Event decode(Key key, Fields event, Pool pool) {
        Fields target = target(event);
        Fields series = event.object("series");
        Instant first = firstSet(
                event.time(either(event, "firstTimestamp", "deprecatedFirstTimestamp")),
                event.time("eventTime"),
                event.object("metadata").time("creationTimestamp"));
        Instant last = firstSet(
                series.time("lastObservedTime"),
                event.time(either(event, "lastTimestamp", "deprecatedLastTimestamp")),
                event.time("eventTime"),
                first);
        int count = series.integer("count", 0);
        ApiResource about = ApiResource.of("", target.text("kind"));
        String namespace = about == null || about.isNamespaced() ? target.text("namespace", key.namespace()) : "";
        return new Event(
                key,
                new ObjectId(
                        pool.share(Text.clip(target.text("kind"), 63)),
                        new Key(pool.share(Text.clip(namespace, 63)), Text.clip(target.text("name"), 253)),
                        Uid.of(target.text("uid"))),
                pool.share(container(target)),
                isWarning(event),
                Metadata.reason(event, pool),
                Metadata.message(withoutOutput(event), pool),
                pool.share(Text.clip(from(event), 317)),
                Math.max(1, count > 0 ? count : event.integer(either(event, "count", "deprecatedCount"), 1)),
                pool.time(first),
                pool.time(last));
    }

    private static boolean isWarning(Fields event) {
        return event.text("type").equals("Warning");
    }

    private static Fields target(Fields event) {
        return event.object(either(event, "involvedObject", "regarding"));
    }

    /** The older recorder leaves the reporting component empty on combined Events, and the newer one the source. */
    private static String from(Fields event) {
        return event.text(
                either(event, "reportingComponent", "reportingController"),
                event.object(either(event, "source", "deprecatedSource")).text("component"));
    }

    private static String either(Fields event, String core, String other) {
        return event.has(core) ? core : other;
    }

    /** In whole seconds, as protobuf is read. */
    private static @Nullable Instant firstSet(@Nullable Instant... times) {
        for (Instant time : times) {
            if (time != null) {
                return time.truncatedTo(ChronoUnit.SECONDS);
            }
        }
        return null;
    }
}
