package kraftlet.exporter.admission;

import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.LimitRange;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The API server's default admission plugins, for one snapshot and one thread. {@link #admit} asks all that concerns a
 * pod by itself; how many such pods there is quota for is kept by a {@link QuotaLedger}.
 */
public final class Admission {
    private static final List<ApiResource> READ = List.of(
            ApiResource.QUOTAS,
            ApiResource.LIMIT_RANGES,
            ApiResource.SERVICE_ACCOUNTS,
            ApiResource.PRIORITY_CLASSES,
            ApiResource.RUNTIME_CLASSES,
            ApiResource.MUTATING_WEBHOOKS,
            ApiResource.VALIDATING_WEBHOOKS);

    private final Policies policies;
    private final QuotaLedger ledger;

    public Admission(Snapshot snapshot) {
        this(snapshot, Map.of());
    }

    /** With the objects that a manifest would add or change. */
    public Admission(Snapshot snapshot, Map<ApiResource, List<ClusterObject>> applied) {
        policies = new Policies(snapshot, applied);
        ledger = new QuotaLedger(policies);
    }

    /** For a pod of a manifest. It charges no quota. */
    public Decision admit(Pod pod) {
        return new PodReview(policies, pod, false).decide();
    }

    /**
     * Would this pod's controller be allowed to make it again, once it is evicted? Each call gives the pod's quota back
     * and charges its replacement, so call it once for each pod.
     */
    public Decision remake(Pod running) {
        Decision decision = new PodReview(policies, running, true).decide();
        ledger.release(running);
        if (decision.denial() != null) {
            return decision;
        }
        QuotaLedger.Room room = ledger.room(decision.pod(), List.of());
        if (room.copies() > 0) {
            ledger.charge(decision.pod(), List.of(), 1);
            return decision;
        }
        return new Decision(decision.pod(), room.denial(), decision.doubts(), decision.notes());
    }

    /** Why a LimitRange would refuse the claim, or null. */
    public @Nullable Denial check(Claim claim) {
        return new LimitRanges(
                        policies.all(ApiResource.LIMIT_RANGES, claim.key().namespace(), LimitRange.class))
                .check(claim);
    }

    /** Charges the quotas for a manifest's other objects, and for those of its claims that are new. */
    public ObjectCounts create(List<Manifest.Item> objects, List<Claim> newClaims) {
        ObjectCounts counts = new ObjectCounts(policies, ledger);
        objects.forEach(counts::add);
        newClaims.forEach(counts::add);
        counts.judgeUnseen();
        return counts;
    }

    /** Whether the manifest has quotas or LimitRanges, which its first pods may get past before they take effect. */
    public boolean changesLimits() {
        return policies.isApplied(ApiResource.QUOTAS) || policies.isApplied(ApiResource.LIMIT_RANGES);
    }

    /** How many quotas and LimitRanges each decision in the namespace reads. */
    public int rules(String namespace) {
        return policies.count(ApiResource.QUOTAS, namespace) + policies.count(ApiResource.LIMIT_RANGES, namespace);
    }

    /** The quotas as they stand, to charge and release without changing this. */
    public QuotaLedger ledger() {
        return ledger.copy();
    }

    /** What holds for every decision: the kinds that a dump lacks. */
    public List<String> notes() {
        List<String> lacking = READ.stream()
                .filter(policies::isNotDumped)
                .map(ApiResource::plural)
                .toList();
        return lacking.isEmpty()
                ? List.of()
                : List.of(
                        "The dump holds no " + String.join(", ", lacking) + ", so the cluster is taken to have none.");
    }
}
