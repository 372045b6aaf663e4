package kraftlet.exporter.source.kinds;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/** Events. The API server is asked for core/v1; a dump may hold the same Events under events.k8s.io's field names. */
final class EventKind {
    static final String OTHER_GROUP = "events.k8s.io";
    private static final String COMBINED = "(combined from similar events): ";

    /** The reasons under which a kubelet reports what a probe or a hook printed. */
    private static final List<String> OUTPUT =
            List.of("Unhealthy", "ProbeWarning", "FailedPostStartHook", "FailedPreStopHook");

    /** The reasons of a pod's ordinary life, which are most of a cluster's Events. Pulling is not among them: it shows that a failed mount was overcome. */
    private static final List<String> ROUTINE = List.of(
            "Scheduled",
            "Pulled",
            "Created",
            "Started",
            "Killing",
            "SuccessfulCreate",
            "SuccessfulDelete",
            "ScalingReplicaSet");

    private static final Schema TARGET =
            Schema.EMPTY.text(1, "kind").text(2, "namespace").text(3, "name").text(4, "uid");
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
        return Stream.concat(OUTPUT.stream(), ROUTINE.stream())
                .map(reason -> "reason!=" + reason)
                .collect(Collectors.joining(",", "", ",reportingComponent!=" + Event.EXPORTER));
    }

    /** Autoscalers, schedulers and provisioners report in Normal Events, on pods and claims. */
    private static boolean canExplain(Fields event) {
        String reason = event.text("reason");
        if (OUTPUT.contains(reason) || ROUTINE.contains(reason) || from(event).equals(Event.EXPORTER)) {
            return false;
        }
        ApiResource about = ApiResource.of("", target(event).text("kind"));
        return about == ApiResource.PODS || about == ApiResource.CLAIMS || (about != null && isWarning(event));
    }

    private static Event decode(Key key, Fields event, Pool pool) {
        Fields target = target(event);
        Fields series = event.object("series");
        String message = event.text(either(event, "message", "note"));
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
                new Event.Target(
                        pool.share(Text.clip(target.text("kind"), 63)),
                        new Key(pool.share(Text.clip(namespace, 63)), Text.clip(target.text("name"), 253)),
                        Text.clip(target.text("uid"), 253)),
                isWarning(event),
                Metadata.reason(event, pool),
                Metadata.message(message.startsWith(COMBINED) ? message.substring(COMBINED.length()) : message, pool),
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
