package kraftlet.exporter.wording;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.placement.Drain;
import kraftlet.exporter.scheduling.result.Fit;

/** Sentences for where the pods of a drain would go. */
public final class DrainWording {
    private DrainWording() {}

    /** The usual remedy for a cordon is to lift it, but here the cordon is the question. */
    public static Words stranded(Drain.Stranded one, ClusterIndex after) {
        Fit why = one.why();
        if (why instanceof Fit.Fits fits) {
            return BoundWording.words(requireNonNull(one.cap()), one.pod(), fits.nodes(), after);
        }
        Words words = FitWording.words(why, one.pod());
        return FitWording.cause(why) == Cause.NODES_CORDONED
                ? new Words(
                        words.detail(),
                        "Once the drain begins, no open node suits the pod. " + words.explanation(),
                        "Provide another node that suits the pod, or accept that it is down until the drain is over.")
                : words;
    }

    public static Obstacle returning(Drain.Returning one) {
        return new Obstacle(
                one.pod(),
                Obstacle.Reason.RETURNS_TO_NODE,
                Taint.CORDON.key(),
                "It tolerates the cordon, so the scheduler " + (one.surely() ? "would" : "may")
                        + " put it back on a drained node.",
                one.surely());
    }

    /** Why the pods may not move after all. The Leases are those that have run out. */
    public static List<String> doubts(Drain.Result result, List<Lease> expired) {
        return Stream.concat(
                        expired.stream()
                                .map(lease -> "Nothing holds the Lease of " + lease.name()
                                        + ", so evicted pods may not be replaced."),
                        result.skipped().stream().map(SkippedWording::of))
                .toList();
    }

    public static List<String> notes(Drain.Result result, boolean estimate, int waiting) {
        List<String> notes = new ArrayList<>();
        if (result.fewerInAnotherOrder()) {
            notes.add("Fewer pods are stranded in another order. Moving the largest first may help.");
        } else if (estimate) {
            notes.add("The answer is an estimate: it can depend on timing, and on the order in which the pods move.");
        }
        if (waiting > 0) {
            notes.add("Room is held for " + Text.count(waiting, "waiting instance") + ".");
        }
        return notes;
    }
}
