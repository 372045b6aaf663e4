package kraftlet.exporter.diagnosis;

import java.util.IdentityHashMap;
import java.util.function.Function;
import kraftlet.exporter.diagnosis.wording.FitWording;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.Fit;

/** The narrowing's answer as a verdict. */
final class Narrowing {
    private final kraftlet.exporter.scheduling.Narrowing narrowing;
    private final IdentityHashMap<Fit, Verdict> verdicts = new IdentityHashMap<>();

    Narrowing(Cluster cluster) {
        narrowing = new kraftlet.exporter.scheduling.Narrowing(new ClusterIndex(cluster.snapshot()));
    }

    Verdict of(Pod pod) {
        Fit fit = narrowing.of(pod);
        Function<Fit, Verdict> verdict =
                unused -> new Verdict(FitWording.cause(fit), FitWording.steps(fit), () -> FitWording.words(fit, pod));
        return fit instanceof Fit.Fits ? verdict.apply(fit) : verdicts.computeIfAbsent(fit, verdict);
    }
}
