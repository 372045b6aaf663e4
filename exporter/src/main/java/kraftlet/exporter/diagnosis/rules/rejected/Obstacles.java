package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.List;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.Shortage;
import kraftlet.exporter.scheduling.result.TaintKind;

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
}
