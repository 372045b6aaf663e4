package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import kraftlet.exporter.admission.Admission;
import kraftlet.exporter.admission.Decision;
import kraftlet.exporter.admission.Denial;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Digests;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.placement.Batch;
import kraftlet.exporter.scheduling.placement.Incumbents;
import kraftlet.exporter.scheduling.placement.Pods;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import org.jspecify.annotations.Nullable;

/**
 * One workload of a question, once admission has seen its pod. It is the same whichever nodes are supposed.
 *
 * @param room the bounds of the runtime that it is meant for, if it is meant for one
 * @param current the pods that it has and that applying it leaves alone
 * @param outdated those that applying it replaces
 * @param present the digests of the workload as the cluster has it
 */
record Applicant(
        String subject,
        PodTemplate template,
        Decision decision,
        @Nullable RuntimeRoom room,
        int wanted,
        List<Pod> current,
        List<Pod> outdated,
        Digests present) {
    /** A change to their template replaces no pod. */
    private static final Set<String> KEEP_THEIR_PODS = Set.of("ReplicaSet", "ReplicationController");

    static Applicant of(
            PodTemplate template, int wanted, Admission admission, Incumbents incumbents, List<RuntimeRoom> rooms) {
        Decision decision = admission.admit(template.pod());
        Pod admitted = decision.pod();
        if (admitted.constraints().requests().others().size() > Resources.MOST_NAMES) {
            throw new BadInputException(template.ref() + ": with its defaults, the pod has more than the limit of "
                    + Resources.MOST_NAMES + " resource names");
        }
        BiPredicate<Pod, Pod> same = template.is(ApiResource.PODS) ? Incumbents::isPlacedAs : Incumbents::isOf;
        PodController controller = incumbents.controller(template);
        Digests present = controller != null && template.digests().isKnown() ? controller.digests() : Digests.UNKNOWN;
        List<Pod> pods = incumbents.of(template.ref());
        boolean changed =
                present.isKnown() && present.template() != template.digests().template();
        // Only its newest pods are of its present template, which a webhook may have added to.
        long updated = changed
                ? 0
                : controller != null && controller.updated() < controller.existing()
                        ? controller.updated()
                        : pods.size();
        Set<Key> newest = pods.stream()
                .sorted(Comparator.comparing((Pod pod) -> requireNonNullElse(pod.created(), Instant.MIN))
                        .reversed())
                .limit(updated)
                .map(Pod::key)
                .collect(Collectors.toSet());
        // A pod that was made before a LimitRange is of its template as written.
        Map<Boolean, List<Pod>> own = pods.stream()
                .collect(Collectors.partitioningBy(pod -> KEEP_THEIR_PODS.contains(template.kind())
                        || (newest.contains(pod.key())
                                && (present.isKnown() || same.test(pod, admitted) || same.test(pod, template.pod())))));
        return new Applicant(
                template.ref().toString(),
                template,
                decision,
                Batch.roomOf(admitted, rooms),
                wanted,
                requireNonNull(own.get(true)),
                requireNonNull(own.get(false)),
                present);
    }

    /** An instance's pod is the provider's own, so it is not put to admission. */
    static Applicant of(String subject, SizedInstance instance, int wanted, List<Pod> current, List<Pod> outdated) {
        Pod pod = Pods.instance(instance.room(), instance.size());
        PodTemplate template = PodTemplate.of(ApiResource.INSTANCES.kind(), pod, wanted, List.of());
        Decision admitted = new Decision(pod, null, List.of(), List.of());
        return new Applicant(subject, template, admitted, instance.room(), wanted, current, outdated, Digests.UNKNOWN);
    }

    /** Why the API server would refuse to change the workload itself, or null. */
    @Nullable
    Denial refusal() {
        String fields = template.is(ApiResource.STATEFUL_SETS)
                ? "selector, serviceName, podManagementPolicy or volumeClaimTemplates"
                : "selector";
        return !present.isKnown() || present.fixed() == template.digests().fixed()
                ? null
                : Denial.immutable(subject, fields);
    }

    boolean isInstance() {
        return template.is(ApiResource.INSTANCES);
    }

    /** The pod as the scheduler, or a kubelet that it names, would see it. */
    Pod pod() {
        Pod pod = current.isEmpty() || isInstance() || KEEP_THEIR_PODS.contains(template.kind())
                ? decision.pod()
                : Incumbents.ofRevision(decision.pod(), current.get(0));
        pod = pod.isBound() ? Pods.onItsNode(pod) : pod;
        return template.is(ApiResource.DAEMON_SETS) ? Pods.ofDaemonSet(pod) : pod;
    }

    /** Why its new pods may never run, whatever room there is. */
    List<String> doubts(Snapshot snapshot) {
        Pod pod = decision.pod();
        List<String> doubts = new ArrayList<>(decision.doubts());
        if (!pod.constraints().gates().isEmpty()) {
            doubts.add("The pod is placed only once its scheduling gates are lifted.");
        }
        boolean differs = !outdated.isEmpty() || (present.isKnown() && !present.equals(template.digests()));
        if (differs && (template.is(ApiResource.PODS) || template.is(ApiResource.JOBS))) {
            doubts.add(
                    subject
                            + " exists with another spec, which kubectl apply cannot change. The figures hold once it is deleted.");
        }
        if (template.is(ApiResource.STATEFUL_SETS)
                && outdated.stream()
                        .anyMatch(old -> !old.isBound()
                                || (!old.isReady() && !old.status().containers().isEmpty()))) {
            doubts.add(
                    "A StatefulSet may wait for ever on an old pod that is not ready. Delete that pod after applying.");
        }
        if (room != null && !snapshot.health(ApiResource.INSTANCES).isCurrent()) {
            doubts.add("Instances cannot be read, so the room that is promised to those that wait is not known.");
        }
        return doubts;
    }

    List<String> notes() {
        Constraints asked = decision.pod().constraints();
        List<String> notes = new ArrayList<>(decision.notes());
        if (decision.pod().isBound()) {
            notes.add("The pod has a nodeName, so only that node is tried. Remove it to try them all.");
        }
        if (!isInstance() && asked.requests().cpu() == 0 && asked.requests().memory() == 0) {
            notes.add("The pod requests no cpu or memory, so neither limits the count.");
        }
        if (template.scale().least() == wanted && wanted > 0) {
            notes.add("Its autoscaler wants at least " + Text.count(wanted, "replica") + ".");
        }
        if (!current.isEmpty()) {
            notes.add("It has " + Text.count(current.size(), "pod") + " of this template already."
                    + (present.isKnown() || isInstance() || KEEP_THEIR_PODS.contains(template.kind())
                            ? ""
                            : " Its env and commands are taken to be unchanged, since only the pods can be seen."));
        }
        if (!outdated.isEmpty()) {
            notes.add("It replaces " + Text.count(outdated.size(), "pod") + ", whose room is counted as free.");
        }
        return notes;
    }
}
