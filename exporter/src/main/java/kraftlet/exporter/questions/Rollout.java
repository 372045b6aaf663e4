package kraftlet.exporter.questions;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.admission.Denial;
import kraftlet.exporter.admission.QuotaLedger;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.placement.Batch;
import kraftlet.exporter.scheduling.placement.NewClaims;
import kraftlet.exporter.scheduling.placement.Pods;
import org.jspecify.annotations.Nullable;

/** What applying one workload asks of one supposed cluster: the pods that stay, those that go, and those to be made. */
final class Rollout {
    final Applicant applicant;
    final List<String> notes;
    final List<String> doubts;
    final List<Pod> kept = new ArrayList<>();
    final List<Pod> leaving = new ArrayList<>();
    final int wanted;

    /** A StatefulSet's pods whose claims exist already, one each, and last all the others. */
    final List<Batch> batches = new ArrayList<>();

    /** The claims that each pod of the last batch is given. */
    final List<Claim> newClaims;

    @Nullable
    Denial denial;

    /** Why the apply itself would fail, however many pods run. */
    @Nullable
    Denial refusal;

    boolean approximate;
    /** Whether admission stops some of its pods, which no further node changes. */
    boolean shortOfAdmission;

    /** Tells the fork of the claims that the pods would get. Of {@code made}, the manifest's new claims, the fork has those that wait for a pod. */
    Rollout(Applicant applicant, Fork fork, List<Claim> made) {
        this.applicant = applicant;
        PodTemplate template = applicant.template();
        notes = applicant.notes();
        doubts = applicant.doubts(fork.snapshot());
        denial = applicant.decision().denial();
        newClaims = template.claimTemplates().stream()
                .map(claim -> NewClaims.made(fork, claim))
                .toList();
        Pod written = applicant.pod();
        List<Claim> boundFirst = made.stream()
                .filter(claim -> claim.key().namespace().equals(written.namespace())
                        && written.claims().contains(claim.name())
                        && fork.claim(claim.key()) == null)
                .toList();
        List<Claim> unmade =
                Stream.concat(newClaims.stream(), boundFirst.stream()).toList();
        NewClaims claims = NewClaims.suppose(fork, written, unmade);
        Pod pod = claims.pod();
        // The controller picks the nodes by its template, before a RuntimeClass adds to that.
        BitSet onePer = template.is(ApiResource.DAEMON_SETS)
                ? Pods.meantFor(fork, Pods.ofDaemonSet(template.pod())).bits()
                : null;
        wanted = onePer == null ? applicant.wanted() : Math.max(Math.min(1, applicant.wanted()), onePer.cardinality());
        if (onePer != null) {
            notes.add("A DaemonSet wants one pod on each node that it selects and tolerates: " + onePer.cardinality()
                    + " here.");
        }
        for (Pod current : applicant.current()) {
            NodeInfo node = fork.node(current.nodeName());
            boolean stays = node != null
                    && kept.size() < template.scale().keeps(wanted)
                    && (onePer == null || onePer.get(node.index()));
            (stays ? kept : leaving).add(current);
            if (stays && node != null && onePer != null) {
                onePer.clear(node.index());
            }
        }
        // Its autoscaler may act before those pods are gone.
        approximate = kept.size() < Math.min(wanted, applicant.current().size())
                && template.scale().keeps(wanted) < wanted;
        // A DaemonSet that surges makes each node's new pod beside the old one.
        if (onePer == null || template.update().unavailable(wanted) > 0) {
            leaving.addAll(applicant.outdated());
        }
        if (template.is(ApiResource.STATEFUL_SETS) && !template.claimTemplates().isEmpty()) {
            addThoseWithClaims(fork, pod);
        }
        batches.add(new Batch(
                pod,
                Math.max(0, Math.min(wanted, FitAnswer.MOST_COPIES) - kept.size() - batches.size()),
                applicant.room(),
                onePer));
        for (Claim claim : last().count() > 0 ? unmade : boundFirst) {
            if (claims.leftOut().contains(claim.name())) {
                StorageClass storageClass = fork.storage().classOf(claim);
                if (storageClass == null || !storageClass.provisions()) {
                    doubts.add("Nothing is seen to provision claim " + claim.name()
                            + ", so it is bound only if a free volume matches it.");
                }
                notes.add(
                        "Claim " + claim.name()
                                + " is taken to get a volume that suits any node. It is bound before the pod is placed, so that cannot be checked.");
                approximate = true;
            }
        }
    }

    /** A StatefulSet's claims outlive its pods, and keep each pod to where its volume is. */
    private void addThoseWithClaims(Fork fork, Pod pod) {
        Set<String> running = kept.stream().map(Pod::name).collect(Collectors.toSet());
        for (int number = 0;
                number < Math.min(wanted, FitAnswer.MOST_COPIES) && kept.size() + batches.size() < wanted;
                number++) {
            Set<String> mounted = new LinkedHashSet<>(pod.claims());
            boolean any = false;
            for (Claim template : newClaims) {
                Key own = new Key(pod.namespace(), template.name() + "-" + number);
                if (fork.claim(own) != null) {
                    mounted.remove(template.name());
                    any = mounted.add(own.name());
                }
            }
            if (any && !running.contains(pod.name() + "-" + number)) {
                batches.add(new Batch(pod.with(pod.constraints(), List.copyOf(mounted)), 1, applicant.room(), null));
            }
        }
    }

    /** The first denial stands. */
    void deny(@Nullable Denial why) {
        denial = denial == null ? why : denial;
    }

    /** Those that leave their room for sure. A ReplicaSet that shrinks chooses by itself, so any node may keep its pods. */
    List<Pod> vacating() {
        if (kept.size() < wanted || applicant.template().is(ApiResource.STATEFUL_SETS) || last().onePer() != null) {
            return leaving;
        }
        Map<String, Integer> staying = new HashMap<>();
        kept.forEach(pod -> staying.merge(pod.nodeName(), 1, Integer::sum));
        Set<Key> old = applicant.outdated().stream().map(Pod::key).collect(Collectors.toSet());
        return leaving.stream()
                .filter(pod -> old.contains(pod.key())
                        || !pod.isBound()
                        || staying.merge(pod.nodeName(), 1, Integer::sum) > wanted)
                .toList();
    }

    Batch last() {
        return batches.get(batches.size() - 1);
    }

    /** Cuts each batch to what the quotas allow, and charges them for that. */
    void takeQuota(QuotaLedger ledger) {
        if (applicant.template().is(ApiResource.DEPLOYMENTS)
                && applicant.current().isEmpty()
                && wanted > 0) {
            deny(ledger.chargeObject(last().pod().namespace(), List.of("count/replicasets.apps")));
        }
        for (int i = 0; i < batches.size(); i++) {
            int allowed = Math.min(batches.get(i).count(), quota(ledger, i).copies());
            shortOfAdmission |= allowed < batches.get(i).count();
            charge(ledger, i, allowed);
            batches.set(i, batches.get(i).times(allowed));
        }
    }

    /** For how many more pods of that batch admission has room. */
    QuotaLedger.Room quota(QuotaLedger ledger, int batch) {
        if (denial != null || applicant.isInstance()) {
            return new QuotaLedger.Room(denial == null ? Integer.MAX_VALUE : 0, denial);
        }
        return ledger.room(batches.get(batch).pod(), claimsOf(batch));
    }

    void charge(QuotaLedger ledger, int batch, int copies) {
        if (!applicant.isInstance()) {
            ledger.charge(batches.get(batch).pod(), claimsOf(batch), copies);
        }
    }

    private List<Claim> claimsOf(int batch) {
        return batch == batches.size() - 1 ? newClaims : List.of();
    }

    /** How many pods must be ready throughout a rolling update; zero if old pods make way first, or there are none. */
    int alwaysReady() {
        boolean rolls = applicant.template().is(ApiResource.DEPLOYMENTS)
                && !applicant.outdated().isEmpty();
        return rolls ? wanted - applicant.template().update().unavailable(wanted) : 0;
    }
}
