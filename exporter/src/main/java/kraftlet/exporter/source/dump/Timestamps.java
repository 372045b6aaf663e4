package kraftlet.exporter.source.dump;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds when a dump was taken. A kubelet writes its node's heartbeat at least every five minutes, so a dump that has one
 * was taken soon after its newest timestamp.
 */
final class Timestamps {
    private static final Schema CONTAINER = Schema.json()
            .and(
                    "state",
                    Schema.json()
                            .and("running", Schema.json("startedAt"))
                            .and("terminated", Schema.json("finishedAt")));

    static final Schema SCHEMA = Schema.json("lastTimestamp", "eventTime")
            .and("series", Schema.json("lastObservedTime"))
            .and("metadata", Schema.json("creationTimestamp"))
            .and("spec", Schema.json("renewTime"))
            .and(
                    "status",
                    Schema.json()
                            .and("conditions", Schema.json("type", "status", "lastHeartbeatTime", "lastTransitionTime"))
                            .and("containerStatuses", CONTAINER));

    /** Twice the time between heartbeats. A time that is further ahead of all the others is from a wrong clock. */
    private static final Duration SKEW = Duration.ofMinutes(10);

    private final Map<Key, Instant> heartbeats = new HashMap<>();

    /** By a node's clock, or by whoever may write an Event. */
    private final NavigableSet<Instant> reported = new TreeSet<>();

    /** By the control plane's clock. */
    private Instant certain = Instant.EPOCH;

    private Instant newestOfObject = Instant.EPOCH;

    /** Notes an object's timestamps, and returns its newest, or the epoch. */
    Instant read(ApiResource resource, Fields object) {
        newestOfObject = Instant.EPOCH;
        try {
            note(object.object("metadata").time("creationTimestamp"), true);
            Fields status = object.object("status");
            for (Fields condition : status.objects("conditions")) {
                // The kubelet writes that a pod is scheduled where no scheduler placed it.
                boolean waits = condition.text("type").equals("PodScheduled")
                        && condition.text("status").equals("False");
                boolean byNode = resource == ApiResource.NODES || (resource == ApiResource.PODS && !waits);
                note(condition.time("lastTransitionTime"), !byNode);
                if (resource == ApiResource.NODES) {
                    heartbeat(Key.of(object.object("metadata").text("name")), condition);
                }
            }
            for (Fields container : status.objects("containerStatuses")) {
                note(container.object("state").object("running").time("startedAt"), false);
                note(container.object("state").object("terminated").time("finishedAt"), false);
            }
            note(object.object("spec").time("renewTime"), false);
            note(object.time("lastTimestamp"), false);
            note(object.time("eventTime"), false);
            note(object.object("series").time("lastObservedTime"), false);
        } catch (BadInputException e) {
            // The kind's decoder names a bad field, if it is one that matters.
        }
        return newestOfObject;
    }

    /** A node whose state is Unknown has stopped beating, and says nothing of when the dump was taken. */
    private void heartbeat(Key node, Fields condition) {
        Instant beat = condition.time("lastHeartbeatTime");
        note(beat, false);
        if (beat != null
                && condition.text("type").equals("Ready")
                && !condition.text("status").equals("Unknown")) {
            heartbeats.merge(node, beat, Times::later);
        }
    }

    private void note(@Nullable Instant time, boolean isCertain) {
        if (time == null) {
            return;
        }
        newestOfObject = Times.later(newestOfObject, time);
        if (isCertain) {
            certain = Times.later(certain, time);
        } else if (time.isAfter(certain)) {
            reported.add(time);
        }
    }

    /** Null if no node has a heartbeat. */
    @Nullable
    Instant taken() {
        List<Instant> beats = heartbeats.values().stream()
                .sorted(Comparator.reverseOrder())
                .limit(3)
                .toList();
        if (beats.isEmpty()) {
            return null;
        }
        Instant newest = Times.later(certain, beats.get(isFirstFast(beats) ? 1 : 0));
        return Times.later(newest, requireNonNullElse(reported.floor(newest.plus(SKEW)), newest));
    }

    /** One node is outvoted by two that agree with each other and with the control plane, or by the only other and the control plane. */
    private boolean isFirstFast(List<Instant> beats) {
        if (beats.size() < 2 || !beats.get(0).isAfter(beats.get(1).plus(SKEW))) {
            return false;
        }
        Instant witness = beats.size() == 3 ? beats.get(2) : certain;
        return Times.later(certain, beats.get(1))
                .isBefore(Times.earlier(witness, beats.get(1)).plus(SKEW));
    }
}
