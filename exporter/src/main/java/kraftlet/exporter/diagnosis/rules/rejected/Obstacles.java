package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.Shortage;
import kraftlet.exporter.scheduling.result.TaintKind;
import org.jspecify.annotations.Nullable;

/** Says whether the step that left no node failed on the state of the cluster, or on something that the pod asks for. */
final class Obstacles {
    private Obstacles() {}

    static Obstacle of(Fit fit) {
        if (!(fit instanceof Fit.Blocked blocked)) {
            return Obstacle.DEMAND;
        }
        Culprit culprit = blocked.culprit();
        if (culprit instanceof Culprit.TooLarge tooLarge) {
            Shortage shortage = tooLarge.shortage();
            boolean basic =
                    List.of(Resources.CPU, Resources.MEMORY, Resources.PODS).contains(shortage.resource());
            return shortage.advertised() ? Obstacle.SIZE : basic ? Obstacle.CAPACITY : Obstacle.DEMAND;
        }
        if (culprit instanceof Culprit.Tainted tainted) {
            return switch (TaintKind.of(tainted.taint())) {
                case PROVIDER, CONTROL_PLANE -> Obstacle.DEMAND;
                default -> Obstacle.CAPACITY;
            };
        }
        if (culprit instanceof Culprit.ClaimUnusable claim) {
            ClaimLimit limit = claim.limit();
            boolean drivers = limit instanceof ClaimLimit.Lost
                    || limit instanceof ClaimLimit.NeedsCapacity
                    || limit instanceof ClaimLimit.ProvisioningFor
                    || limit instanceof ClaimLimit.BindingIncomplete;
            return drivers ? Obstacle.DRIVER : Obstacle.DEMAND;
        }
        return switch (blocked.check()) {
            case READINESS, CORDONS, CAPACITY, FREE_DEVICES, ATTACH_LIMITS -> Obstacle.CAPACITY;
            default -> culprit instanceof Culprit.NoNodes ? Obstacle.CAPACITY : Obstacle.DEMAND;
        };
    }

    /** Weighs what the pod chose against what its runtime promises: a size that is on offer, and nodes that it need not pick. */
    static Verdict weigh(Verdict verdict, Observation.OfPod seen, @Nullable Culprit culprit) {
        RuntimeSpec runtime = seen.runtime();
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
        String remedy = "Add a node that is large enough for that size, or check why the nodes advertise so little "
                + resource + ". Freeing room will not help.";
        return runtime.sizes().stream()
                .filter(size -> resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY))
                .filter(size -> asked.cpu() <= size.cpu() && asked.memory() <= size.memory())
                .findFirst()
                .map(size -> "The instance is no larger than size " + size.name() + ", which runtime " + runtime.name()
                        + " offers.")
                .map(sentence ->
                        verdict.following(new Hint(Obstacle.CAPACITY, remedy)).adding(() -> sentence))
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
