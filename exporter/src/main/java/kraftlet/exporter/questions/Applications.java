package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import kraftlet.exporter.admission.Admission;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.Incumbents;
import kraftlet.exporter.scheduling.placement.NewClaims;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;

/** Puts what a user asks about to admission, and finds the pods that it has already. */
final class Applications {
    private Applications() {}

    static FitQuestion.Input of(InstanceShape shape, Scenario scenario, List<RuntimeRoom> rooms, Snapshot snapshot) {
        SizedInstance instance = SizedInstance.of(shape, runtimes(rooms));
        Applicant applicant = Applicant.of(
                instance.subject(),
                room(instance, rooms),
                instance.size(),
                requireNonNullElse(scenario.replicas(), 1),
                List.of(),
                List.of());
        Admission admission = new Admission(snapshot);
        return new FitQuestion.Input(
                List.of(applicant),
                rooms,
                admission,
                admission.create(List.of(), List.of()),
                List.of(),
                Set.of(),
                List.of());
    }

    static FitQuestion.Input of(
            Manifest manifest, Scenario scenario, List<RuntimeRoom> rooms, ClusterIndex index, Effort effort) {
        Inventory inventory = index.snapshot().inventory();
        Admission admission = new Admission(index.snapshot(), manifest.policies());
        Incumbents incumbents = new Incumbents(
                inventory,
                manifest.objects().stream().map(item -> item.key().namespace()).collect(Collectors.toSet()));
        // Asking about one workload that is scaled to zero means asking about its pod.
        IntUnaryOperator wanted = own ->
                scenario.replicas() != null ? scenario.replicas() : manifest.size() == 1 ? Math.max(1, own) : own;
        manifest.objects()
                .forEach(item -> effort.spend(20L * admission.rules(item.key().namespace())));
        List<Applicant> applicants = new ArrayList<>();
        for (PodTemplate template : manifest.workloads()) {
            // Every copy that is counted updates every term. Charged now, a manifest with too many is refused at once.
            effort.spend(inventory.pods().size() / 4 + (long) FitAnswer.MOST_COPIES * Effort.terms(template.pod()));
            applicants.add(Applicant.of(
                    template,
                    wanted.applyAsInt(template.scale().replicas(incumbents.replicas(template))),
                    admission,
                    incumbents,
                    rooms));
        }
        Set<Key> ownInstances = new HashSet<>();
        for (Manifest.InstanceTemplate workload : manifest.instances()) {
            SizedInstance instance = SizedInstance.of(workload, runtimes(rooms));
            List<Pod> current = new ArrayList<>();
            List<Pod> outdated = new ArrayList<>();
            for (Instance own : inventory.instances()) {
                if (own.key().namespace().equals(workload.key().namespace())
                        && own.spec().workload().equals(workload.key().name())) {
                    ownInstances.add(own.key());
                    boolean same = instance.runtime()
                            .size(own.spec().instanceType())
                            .orElse(instance.size())
                            .equals(instance.size());
                    (same ? current : outdated).addAll(incumbents.of(ObjectRef.of(ApiResource.PODS, own.key())));
                }
            }
            applicants.add(Applicant.of(
                    "Workload " + workload.key(),
                    room(instance, rooms),
                    instance.size(),
                    wanted.applyAsInt(workload.replicas()),
                    current,
                    outdated));
        }
        List<Claim> newClaims = manifest.claims().stream()
                .filter(claim -> index.claim(claim.key()) == null)
                .map(claim -> NewClaims.made(index, claim))
                .toList();
        return new FitQuestion.Input(
                applicants,
                rooms,
                admission,
                admission.create(manifest.objects(), newClaims),
                newClaims,
                ownInstances,
                awaitingQuota(manifest, inventory));
    }

    /** They try again and again, and so take any quota that comes free. */
    private static List<ObjectRef> awaitingQuota(Manifest manifest, Inventory inventory) {
        Set<ObjectRef> own = manifest.workloads().stream().map(PodTemplate::ref).collect(Collectors.toSet());
        return inventory.controllers().stream()
                .filter(one -> one.missing() > 0
                        && one.failure() != null
                        && one.failure().message().contains("exceeded quota"))
                .map(PodController::workload)
                .filter(workload -> !own.contains(workload))
                .distinct()
                .sorted(Comparator.comparing(ObjectRef::key))
                .toList();
    }

    private static List<RuntimeSpec> runtimes(List<RuntimeRoom> rooms) {
        return rooms.stream().map(RuntimeRoom::runtime).toList();
    }

    private static RuntimeRoom room(SizedInstance instance, List<RuntimeRoom> rooms) {
        return rooms.get(runtimes(rooms).indexOf(instance.runtime()));
    }
}
