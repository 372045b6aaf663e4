package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.TaintKind;
import org.jspecify.annotations.Nullable;

/** Weighs what the pod chose against what its runtime promises: a size that is on offer, and nodes that it need not pick. */
final class OwnChoice implements Refinement {
    @Override
    public Verdict refine(Verdict verdict, Observation.OfPod seen, Fit fit) {
        RuntimeSpec runtime = seen.runtime();
        Culprit culprit = fit instanceof Fit.Blocked blocked ? blocked.culprit() : null;
        if (culprit instanceof Culprit.Tainted tainted
                && TaintKind.of(tainted.taint()) == TaintKind.OTHER
                && picksNodes(seen.pod(), runtime)) {
            // Whoever picks a pool of nodes may have forgotten its toleration.
            return verdict.blockedBy(Obstacle.DEMAND);
        }
        if (runtime == null || verdict.obstacle() != Obstacle.SIZE || !(culprit instanceof Culprit.TooLarge tooLarge)) {
            return verdict;
        }
        Resources asked = seen.pod().constraints().requests();
        String resource = tooLarge.shortage().resource();
        return runtime.sizes().stream()
                .filter(size -> (resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY))
                        && asked.cpu() <= size.cpu()
                        && asked.memory() <= size.memory())
                .findFirst()
                .map(size -> verdict.blockedBy(Obstacle.CAPACITY)
                        .reworded(words -> new Words(
                                words.detail(),
                                words.explanation() + " The instance is no larger than size " + size.name()
                                        + ", which runtime " + runtime.name() + " offers.",
                                "Add a node that is large enough for that size, or check why the nodes advertise so little "
                                        + resource + ". Freeing room will not help.")))
                .orElse(verdict);
    }

    private static boolean picksNodes(Pod pod, @Nullable RuntimeSpec runtime) {
        NodeAffinity affinity = pod.constraints().nodeAffinity();
        return Stream.concat(
                        Stream.of(affinity.common()),
                        affinity.alternatives().stream().map(NodeAffinity.Term::labels))
                .flatMap(selector -> selector.requirements().stream())
                .anyMatch(asked -> !asked.key().equals("kubernetes.io/os")
                        && (runtime == null
                                || runtime.nodeSelector().requirements().stream()
                                        .noneMatch(mark -> mark.key().equals(asked.key()))));
    }
}
