package kraftlet.exporter.diagnosis.rules.waiting;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kraftlet.exporter.diagnosis.Cause;
import kraftlet.exporter.diagnosis.Words;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.Quotes;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import org.jspecify.annotations.Nullable;

/** A pod that the scheduler will not even queue, and so gives no condition, until its ResourceClaims exist. */
final class DeviceClaimMissing implements Rule<Candidate.OfPod> {
    private final Context context;
    private @Nullable Map<Key, ResourceClaim> claims;

    DeviceClaimMissing(Context context) {
        this.context = context;
    }

    @Override
    public Optional<Verdict> apply(Candidate.OfPod candidate) {
        Pod pod = candidate.pod();
        if (pod.scheduled() != null) {
            return Optional.empty();
        }
        for (PodSpec.DeviceClaim wanted : pod.spec().deviceClaims()) {
            if (wanted.claimName().isEmpty()) {
                return Optional.of(neverMade(pod, wanted));
            }
            Key key = new Key(pod.namespace(), wanted.claimName());
            ResourceClaim claim = claims().get(key);
            if (claim == null ? isKnownToBeMissing(key, candidate.since()) : claim.deleting()) {
                return Optional.of(Verdict.of(
                        Cause.DEVICE_CLAIM,
                        () -> new Words(
                                key.name(),
                                "The pod needs ResourceClaim " + key.name() + ", which "
                                        + (claim == null
                                                ? "does not exist in namespace " + key.namespace()
                                                : "is being deleted")
                                        + ". The scheduler does not look at the pod until it has the claim.",
                                "Create the ResourceClaim, or correct its name in the pod.")));
            }
        }
        return Optional.empty();
    }

    private Verdict neverMade(Pod pod, PodSpec.DeviceClaim wanted) {
        List<Event> failures = context.events(pod.uid()).stream()
                .filter(event -> event.warning() && event.reason().contains("ResourceClaim"))
                .toList();
        String template = wanted.templateName();
        return Verdict.of(
                        Cause.DEVICE_CLAIM,
                        () -> new Words(
                                template,
                                "No ResourceClaim has been made for the pod from template " + template
                                        + ", and the scheduler does not look at the pod until one is."
                                        + (failures.isEmpty() ? "" : " " + Quotes.of(failures.get(0))),
                                failures.isEmpty()
                                        ? "Check that ResourceClaimTemplate " + template + " exists in namespace "
                                                + pod.namespace() + ", and that kube-controller-manager is running."
                                        : "Fix what the Event reports about ResourceClaimTemplate " + template
                                                + ". The claim is then made by itself."))
                .citing(failures)
                .sharpenedBy(Resource.EVENTS);
    }

    /** A dump cannot show a kind that has no objects. One that holds the other device kinds was asked for claims too. */
    private boolean isKnownToBeMissing(Key key, Instant waitingSince) {
        Snapshot snapshot = context.snapshot();
        SourceHealth health = snapshot.health(Resource.RESOURCE_CLAIMS);
        boolean asked = health.listed()
                || (health.isLive()
                        && (snapshot.health(Resource.DEVICE_CLASSES).listed()
                                || snapshot.health(Resource.RESOURCE_SLICES).listed()));
        return asked
                && (health.lost() == null || waitingSince.isBefore(health.lost()))
                && !snapshot.inventory().isUnreadable(Resource.RESOURCE_CLAIMS, key);
    }

    private Map<Key, ResourceClaim> claims() {
        if (claims == null) {
            Map<Key, ResourceClaim> byKey = new HashMap<>();
            context.snapshot()
                    .inventory()
                    .all(Resource.RESOURCE_CLAIMS, ResourceClaim.class)
                    .forEach(claim -> byKey.put(claim.key(), claim));
            claims = byKey;
        }
        return claims;
    }
}
