package kraftlet.exporter.diagnosis.episodes;

import java.time.Instant;
import java.util.Objects;
import kraftlet.exporter.diagnosis.blame.Ruling;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * One diagnosis' view of something that does not run.
 *
 * @param untried the ruling in case it is first seen before its stage has had its grace
 * @param diagnosed false if the diagnosis had no time for it
 */
public record Sighting(Observation seen, Verdict verdict, Ruling ruling, Ruling untried, boolean diagnosed) {
    /** Whether both are of one pod, or of the lack of one, at one stage. */
    boolean isSameAttempt(Sighting other) {
        return seen.stage() == other.seen.stage() && isSamePod(other.seen.pod());
    }

    public boolean isSamePod(@Nullable Pod other) {
        Pod pod = seen.pod();
        if (pod == null || other == null) {
            return pod == null && other == null;
        }
        return pod.uid().equals(other.uid()) && Objects.equals(pod.created(), other.created());
    }

    /** When the present trouble began. A node's clock may be wrong, so nothing counts from before the pod or from the future. */
    Instant began(Instant now) {
        Instant began = verdict.beganOr(seen.since());
        Pod pod = seen.pod();
        Instant made = seen instanceof Observation.OfPod
                        && pod != null
                        && pod.isBound()
                        && seen.stage() != Observation.Stage.LEAVING
                ? pod.created()
                : null;
        return Times.earlier(now, made == null ? began : Times.later(began, made));
    }

    /** The clocks as the objects alone give them. */
    Finding.Clocks clocks(Instant now, Instant instancesSeenUntil) {
        Instant began = began(now);
        Instance instance = seen.instance();
        // A view of Instances that is older than the pod cannot date it.
        Instant waiting =
                instance == null || instancesSeenUntil.isBefore(seen.since()) ? null : instance.waitingSince();
        if (waiting == null || seen.stage() == Observation.Stage.LEAVING) {
            return new Finding.Clocks(began, began, wasRunning());
        }
        return new Finding.Clocks(
                Times.earlier(began, waiting), Times.earlier(now, Times.later(began, waiting)), wasRunning());
    }

    private boolean wasRunning() {
        Instance instance = seen.instance();
        Pod pod = seen.pod();
        if (instance != null && instance.lastWritten(Condition.READY) != null) {
            return instance.isWanted() && instance.hasBeenReady();
        }
        Condition ready = pod == null ? null : pod.status().condition(Condition.READY);
        return pod != null
                && seen.stage() == Observation.Stage.STARTED
                && (ready == null || ready.isOrWasTrue(seen.since()));
    }

    /** Keeps the words, and lets go of the snapshot that they would be made from. */
    public Sighting detached(Words words) {
        return new Sighting(seen, verdict.detached(words), ruling, untried, diagnosed);
    }

    Sighting ruled(Ruling other) {
        return new Sighting(seen, verdict, other, untried, diagnosed);
    }
}
