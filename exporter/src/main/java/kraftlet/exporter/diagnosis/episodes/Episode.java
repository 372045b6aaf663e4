package kraftlet.exporter.diagnosis.episodes;

import java.time.Instant;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * The time from when a subject stops running, or is first wanted, until it has run or is no longer wanted.
 *
 * @param latest what was last seen
 * @param told the sighting whose verdict and ruling it shows. It is an earlier one while a new stage has its grace
 * @param shown whether it is a finding
 * @param retried whether it has outlasted a pod, so that its clocks run on through the stages of the next
 * @param graceFrom its start, or the end of a long gap between two attempts
 * @param notBefore when the owner's fault, or a suspension, last ended. No other fault counts from earlier
 * @param hold null unless {@code told} is an earlier sighting
 */
public record Episode(
        Sighting latest,
        Sighting told,
        boolean shown,
        Finding.Clocks clocks,
        boolean retried,
        Instant graceFrom,
        Instant notBefore,
        @Nullable Hold hold) {
    /**
     * The time during which an earlier verdict stands in.
     *
     * @param since when that began
     * @param stageSince when the present stage's grace began
     */
    record Hold(Instant since, Instant stageSince) {}

    public Fault fault() {
        return told.ruling().fault();
    }

    public ObjectRef workload() {
        return latest.seen().subject().workload();
    }

    /** Keeps these words in place of the means to make them, which would keep a whole snapshot alive. */
    @SuppressWarnings("ReferenceEquality") // They nearly always are one.
    public Episode detached(Words words) {
        Sighting kept = latest.detached(words);
        return new Episode(
                kept, told == latest ? kept : told.detached(words), shown, clocks, retried, graceFrom, notBefore, hold);
    }

    Episode resumed(Instant now) {
        return new Episode(latest, told, false, clocks, true, now, notBefore, null);
    }

    /** Unschedulable or stranded. */
    public InstanceState state() {
        Cause cause = told.verdict().cause();
        Pod pod = told.seen().pod();
        return cause == Cause.UNKNOWN && pod != null && pod.isBound() ? InstanceState.STRANDED : cause.state();
    }

    /** Whether it shows an earlier verdict, while its subject has moved on. */
    public boolean isHeld() {
        return hold != null;
    }
}
