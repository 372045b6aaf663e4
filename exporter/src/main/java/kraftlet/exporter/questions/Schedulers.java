package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/** Looks for signs that somebody runs the scheduler that a pod names. */
final class Schedulers {
    private Schedulers() {}

    /** Its leader Lease decides, where it has one. Otherwise a pod that it has bound shows it, unless one that came later is ignored. */
    static boolean isServed(Pod pod, ClusterIndex index, Instant now, List<String> notes) {
        String name = pod.constraints().schedulerName();
        if (name.equals(Constraints.DEFAULT_SCHEDULER) || pod.isBound()) {
            return true;
        }
        Inventory inventory = index.snapshot().inventory();
        List<Lease> leases = inventory.all(ApiResource.LEASES, Lease.class).stream()
                .filter(lease -> lease.name().equals(name) || lease.name().equals(name + "-scheduler"))
                .toList();
        boolean served = leases.isEmpty()
                ? hasBoundPods(name, inventory)
                : leases.stream()
                        .anyMatch(lease ->
                                !lease.holder().isEmpty() && lease.expiry().isAfter(now));
        notes.add("The pod names scheduler " + Text.clip(name, 253)
                + (served
                        ? ". The answer is the default scheduler's."
                        : ", which nobody is seen to run: it holds no Lease in " + Lease.NAMESPACE
                                + ", and is not seen to place pods."));
        return served;
    }

    private static boolean hasBoundPods(String scheduler, Inventory inventory) {
        return inventory.pods().stream()
                .filter(pod -> pod.constraints().schedulerName().equals(scheduler)
                        && pod.constraints().gates().isEmpty()
                        && !pod.isDaemon()
                        && !pod.isStatic())
                .max(Comparator.comparing((Pod pod) -> requireNonNullElse(pod.created(), Instant.MIN))
                        .thenComparing(Pod::isBound))
                .filter(newest -> newest.isBound() || newest.isRejected())
                .isPresent();
    }
}
