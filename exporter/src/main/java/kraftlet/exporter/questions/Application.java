package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.admission.Admission;
import kraftlet.exporter.admission.ObjectCounts;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.Incumbents;
import kraftlet.exporter.scheduling.placement.NewClaims;

/**
 * What is asked, once admission has seen it.
 *
 * @param newClaims the manifest's claims that the cluster lacks
 * @param own the pods and Instances that its workloads have already
 */
record Application(
        List<Applicant> applicants, Admission admission, ObjectCounts objects, List<Claim> newClaims, Set<Key> own) {
    static Application of(InstanceShape shape, Scenario scenario, Grounds grounds) {
        SizedInstance instance = SizedInstance.of(shape, grounds.rooms());
        Applicant applicant = Applicant.of(
                instance.subject(), instance, requireNonNullElse(scenario.replicas(), 1), List.of(), List.of());
        Admission admission = new Admission(grounds.index().snapshot());
        return new Application(
                List.of(applicant), admission, admission.create(List.of(), List.of()), List.of(), Set.of());
    }

    static Application of(Manifest manifest, Scenario scenario, Grounds grounds, Effort effort) {
        Inventory inventory = grounds.inventory();
        ClusterIndex index = grounds.index();
        Admission admission = new Admission(index.snapshot(), manifest.policies());
        Incumbents incumbents = new Incumbents(
                inventory,
                manifest.objects().stream().map(item -> item.key().namespace()).collect(Collectors.toSet()));
        // Asking about one workload that is scaled to zero means asking about its pod.
        IntUnaryOperator wanted =
                own -> requireNonNullElse(scenario.replicas(), manifest.size() == 1 ? Math.max(1, own) : own);
        manifest.objects()
                .forEach(item -> effort.spend(20L * admission.rules(item.key().namespace())));
        List<Applicant> applicants = new ArrayList<>();
        for (PodTemplate template : manifest.workloads()) {
            // Every copy that is counted updates every term. Charged now, a manifest with too many is refused at once.
            effort.spend(inventory.pods().size() / 4 + (long) FitAnswer.MOST_COPIES * Effort.terms(template.pod()));
            int replicas = wanted.applyAsInt(template.scale().replicas(incumbents.replicas(template)));
            applicants.add(Applicant.of(template, replicas, admission, incumbents, grounds.rooms()));
        }
        Set<Key> own = new HashSet<>();
        for (Manifest.InstanceTemplate workload : manifest.instances()) {
            SizedInstance sized = SizedInstance.of(workload, grounds.rooms());
            List<Pod> current = new ArrayList<>();
            List<Pod> outdated = new ArrayList<>();
            for (Instance instance : inventory.instances()) {
                if (workload.key()
                        .equals(new Key(
                                instance.key().namespace(), instance.spec().workload()))) {
                    own.add(instance.key());
                    (sized.isSizeOf(instance) ? current : outdated)
                            .addAll(incumbents.of(ObjectRef.of(ApiResource.PODS, instance.key())));
                }
            }
            applicants.add(Applicant.of(
                    "Workload " + workload.key(), sized, wanted.applyAsInt(workload.replicas()), current, outdated));
        }
        applicants.forEach(one ->
                Stream.concat(one.current().stream(), one.outdated().stream()).forEach(pod -> own.add(pod.key())));
        List<Claim> newClaims = manifest.claims().stream()
                .filter(claim -> index.claim(claim.key()) == null)
                .map(claim -> NewClaims.made(index, claim))
                .toList();
        ObjectCounts objects = admission.create(manifest.objects(), newClaims);
        manifest.claims()
                .forEach(claim -> Optional.ofNullable(index.claim(claim.key()))
                        .ifPresent(present -> objects.change(present, claim)));
        return new Application(applicants, admission, objects, newClaims, own);
    }
}
