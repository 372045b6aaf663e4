package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.ProvisionerEvents;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/**
 * A pod that waits for a volume to be provisioned. The scheduler writes no condition while it waits at binding, and
 * when that times out it writes SchedulerError and tries again.
 */
record ClaimPending(Context context, ProvisionerEvents provisioners) implements Rule<Observation.OfPod> {
    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        Pod.Scheduled condition = SchedulerSilent.isAnswered(pod) ? pod.scheduled() : null;
        if (pod.claims().isEmpty() || (condition != null && !condition.reason().equals("SchedulerError"))) {
            return Optional.empty();
        }
        return provisioners
                .unbound(pod)
                .filter(claim -> condition == null
                        ? !waitsForScheduler(claim, pod)
                        : wasRequested(claim) || condition.message().contains("VolumeBinding"))
                .findFirst()
                .map(claim -> {
                    Verdict verdict = provisioners.explain(
                            Verdict.of(Cause.VOLUME, Obstacle.DEMAND, () -> words(claim, pod)), claim);
                    // The timeout is the condition's first transition, ten minutes into the wait.
                    return condition == null || pod.created() == null ? verdict : verdict.began(pod.created());
                });
    }

    /** A provisioner that wants another node removes the selected one, but the claim stays handed to it. */
    private static boolean wasRequested(Claim claim) {
        return !claim.selectedNode().isEmpty() || !claim.provisioner().isEmpty();
    }

    /** A claim that binds on first use waits for the pod's scheduler, not the other way round, until a node is chosen. */
    private boolean waitsForScheduler(Claim claim, Pod pod) {
        if (wasRequested(claim) || !claim.volumeName().isEmpty()) {
            return false;
        }
        StorageClass storageClass = context.index().storage().classOf(claim);
        if (storageClass != null) {
            return storageClass.waitsForConsumer();
        }
        return !claim.wanted().className().isEmpty()
                && !context.index().storage().knows(ApiResource.STORAGE_CLASSES, pod);
    }

    private static Words words(Claim claim, Pod pod) {
        // An ephemeral claim is named after its pod, and the detail must outlast the pod.
        boolean ephemeral = pod.ephemeralClaims().contains(claim.name());
        String className = claim.wanted().className();
        return new Words(
                ephemeral ? claim.name().substring(pod.name().length() + 1) : claim.name(),
                "The pod waits for claim " + claim.name() + ", which is not bound"
                        + (className.isEmpty() ? "" : " (storage class " + className + ")")
                        + (claim.selectedNode().isEmpty()
                                ? "."
                                : "; a volume was requested for node " + claim.selectedNode() + "."),
                "Read the claim's events, and check its storage class's provisioner.");
    }
}
