package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Map;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.wording.Phrases;

/** A StatefulSet that starts its pods in order never replaces one that is not Ready, even once its template is corrected. */
final class OldRevision {
    private final Lazy<Map<Key, PodController>> statefulSets;

    OldRevision(Context context) {
        statefulSets = new Lazy<>(() -> context.inventory().all(ApiResource.STATEFUL_SETS, PodController.class).stream()
                .collect(Collectors.toMap(PodController::key, one -> one, (one, other) -> one)));
    }

    Verdict explain(Verdict verdict, Pod pod) {
        PodController owner = pod.isControlledBy(ApiResource.STATEFUL_SETS) && pod.deletion() == null
                ? statefulSets.get().get(pod.workload().key())
                : null;
        String revision = pod.labels().get("controller-revision-hash");
        if (owner == null
                || revision == null
                || !owner.rollout().ordered()
                || owner.rollout().revision().isEmpty()
                || owner.rollout().revision().equals(revision)) {
            return verdict;
        }
        String delete = Phrases.command("kubectl", "delete", "pod", "-n", pod.namespace(), pod.name());
        return verdict.adding(() -> "The StatefulSet has a newer template, but does not replace " + pod.name()
                        + " while it is not Ready.")
                .advising("If the newer template corrects this, delete the pod: " + delete);
    }
}
