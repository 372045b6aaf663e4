package kraftlet.exporter.diagnosis.engine;

import java.time.Instant;
import java.util.List;
import kraftlet.exporter.diagnosis.rules.Shortfall;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.RejectedByNode;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/**
 * Something that is not running, and what the rules say of it. {@link Clocks} decides whether that is a finding yet.
 *
 * @param workload what it belongs to; the suspects of one workload stand in for one another
 * @param instance null for a workload's
 * @param pods one pod, none, or those that a node refused, newest first
 * @param missing how many pods could not be created
 * @param verdict null for an Instance whose pod is on its way out, of which no rule has anything to say
 * @param entered when its present pod, or the lack of one, reached this state
 * @param since when its own objects say that it has been stuck from
 * @param diagnosed false if its narrowing was put off
 */
record Suspect(
        Id id,
        ObjectRef workload,
        InstanceIndex.@Nullable Entry instance,
        List<Pod> pods,
        int missing,
        @Nullable Verdict verdict,
        Instant entered,
        Instant since,
        boolean diagnosed) {

    /** A pod and its Instance share an id, whose part is empty. What stands for a whole controller names a part of it. */
    record Id(Key key, String part) {
        static Id of(Key pod) {
            return new Id(pod, "");
        }
    }

    static ObjectRef workloadOf(Pod pod) {
        return new ObjectRef(
                pod.workload().kind(), new Key(pod.namespace(), pod.workload().name()));
    }

    static Suspect of(Shortfall shortfall, Instant now) {
        Instant since = shortfall.verdict().sinceOr(now);
        return new Suspect(
                new Id(shortfall.key(), "missing from " + shortfall.kind()),
                new ObjectRef(shortfall.kind(), shortfall.key()),
                null,
                List.of(),
                shortfall.missing(),
                shortfall.verdict(),
                since,
                since,
                true);
    }

    static Suspect of(RejectedByNode.Rejection rejection, Instant now) {
        ObjectRef workload = workloadOf(rejection.pods().get(0));
        Instant since = rejection.verdict().sinceOr(now);
        return new Suspect(
                new Id(workload.key(), "rejected from " + workload.kind() + " " + rejection.place()),
                workload,
                null,
                rejection.pods(),
                0,
                rejection.verdict(),
                since,
                since,
                true);
    }

    @Nullable
    Pod pod() {
        return pods.isEmpty() ? null : pods.get(0);
    }

    /** The views that must have followed the cluster through the grace. */
    List<ApiResource> views() {
        return instance != null && instance.livePod() == null
                ? List.of(ApiResource.PODS, ApiResource.INSTANCES)
                : List.of(ApiResource.PODS);
    }
}
