package kraftlet.exporter.diagnosis.rules;

import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;

/** The verdict on what is not running and that no rule explains. It quotes what the objects say of themselves. */
public final class Unexplained {
    private Unexplained() {}

    public static Verdict of(Observation seen) {
        Pod pod = seen.pod();
        Instance instance = seen.instance();
        String phase = pod == null ? "" : pod.phase().name().toLowerCase(Locale.ROOT);
        Hint hint = new Hint(
                pod != null && pod.phase() == Pod.Phase.UNKNOWN ? Obstacle.NODE : Obstacle.UNCLEAR,
                "Read its conditions and its events"
                        + (pod == null || !pod.isBound()
                                ? "."
                                : ", and the log of the kubelet, virtual or not, on " + pod.nodeName() + "."));
        Supplier<String> explanation = () -> "It is not Ready, and nothing that is known here says why."
                + (pod == null ? "" : " Its pod's phase is " + phase + "." + Quotes.status(pod) + unmet(pod))
                + (instance == null ? "" : Quotes.unmet("Instance", instance.conditions()));
        Condition ready = pod == null ? null : pod.status().condition(Condition.READY);
        Instant began = Stream.of(ready == null ? null : ready.changed(), pod == null ? null : pod.lastChange())
                .filter(Objects::nonNull)
                .reduce(seen.since(), Times::later);
        return Verdict.of(Cause.UNKNOWN, hint, pod == null ? "" : "pod " + phase, explanation)
                .began(began)
                .passingIf(true);
    }

    /** For a pod of which too little was kept. */
    public static Verdict unjudged(Pod pod) {
        return Verdict.of(
                Cause.UNKNOWN,
                new Hint(Obstacle.UNCLEAR, "Read the pod's events, and make the pod smaller."),
                "not judged in " + pod.namespace(),
                () -> "The pod is not running. It was not judged, because " + pod.unjudged() + "." + unmet(pod));
    }

    private static String unmet(Pod pod) {
        return Quotes.unmet("pod", pod.status().conditions());
    }
}
