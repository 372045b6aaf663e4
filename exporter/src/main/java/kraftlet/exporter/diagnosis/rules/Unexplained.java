package kraftlet.exporter.diagnosis.rules;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** The verdict on what is not running and that no rule explains. It quotes what the objects say of themselves. */
public final class Unexplained {
    private Unexplained() {}

    public static Verdict of(Observation seen) {
        Pod pod = seen.pod();
        Instance instance = seen.instance();
        Verdict verdict = Verdict.of(
                Cause.UNKNOWN,
                pod != null && pod.phase() == Pod.Phase.UNKNOWN ? Obstacle.NODE : Obstacle.UNCLEAR,
                () -> new Words(
                        pod == null ? "" : "pod " + pod.phase().name().toLowerCase(Locale.ROOT),
                        "It is not Ready, and nothing that is known here says why."
                                + (pod == null
                                        ? ""
                                        : " Its pod's phase is "
                                                + pod.phase().name().toLowerCase(Locale.ROOT) + "." + said(pod)
                                                + unmet("pod", pod.status().conditions()))
                                + (instance == null ? "" : unmet("Instance", instance.conditions())),
                        "Read its conditions and its events"
                                + (pod == null || !pod.isBound()
                                        ? "."
                                        : ", and the log of the kubelet, virtual or not, on " + pod.nodeName() + ".")));
        Condition ready = pod == null ? null : pod.status().condition(Condition.READY);
        return verdict.began(Stream.of(ready == null ? null : ready.changed(), pod == null ? null : pod.lastChange())
                        .filter(Objects::nonNull)
                        .reduce(seen.since(), Times::later))
                .passingIf(true);
    }

    private static String said(Pod pod) {
        return pod.status().reason().isEmpty()
                ? ""
                : Phrases.sentence("Its status says " + pod.status().quoted());
    }

    /** Each condition that is not True, as a sentence after a space. */
    public static String unmet(String kind, List<Condition> conditions) {
        return conditions.stream()
                .filter(condition -> !condition.isTrue() && !condition.type().equals("DisruptionTarget"))
                .map(condition -> Phrases.sentence("The " + kind + " says that " + condition.quoted()))
                .collect(Collectors.joining());
    }

    /** For a pod of which too little was kept. */
    public static Verdict unjudged(Pod pod) {
        return Verdict.of(
                Cause.UNKNOWN,
                Obstacle.UNCLEAR,
                () -> new Words(
                        "not judged in " + pod.namespace(),
                        "The pod is not running. It was not judged, because " + pod.unjudged() + "."
                                + unmet("pod", pod.status().conditions()),
                        "Read the pod's events, and make the pod smaller."));
    }
}
