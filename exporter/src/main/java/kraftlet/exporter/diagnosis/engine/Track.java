package kraftlet.exporter.diagnosis.engine;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a suspect that has not run since it was first seen.
 *
 * @param uid of its Instance, or empty
 * @param pod the pod that the verdict is about
 * @param shown the verdict that its finding showed; null while it was within the grace
 * @param inherited whether {@code since} comes from an earlier pod
 * @param floor when a tenant's fault or a suspension last ended; no clock starts before this
 * @param doubted since when the verdict has been kept only because a new pod has nothing to say yet
 * @param cited the Events that explained it
 */
record Track(
        ObjectRef workload,
        String uid,
        @Nullable PodState pod,
        Cause cause,
        Fault fault,
        @Nullable Verdict shown,
        Instant since,
        boolean inherited,
        Instant floor,
        @Nullable Instant doubted,
        List<Event> cited) {

    /** Which pod of a name it is, and the state that its Events were about. */
    record PodState(String uid, @Nullable Instant created, Pod.Phase phase, String node, List<String> waiting) {
        static @Nullable PodState of(@Nullable Pod pod) {
            if (pod == null) {
                return null;
            }
            List<String> waiting = pod.status().containers().stream()
                    .map(ContainerStatus::waiting)
                    .map(state -> state == null ? "" : state.reason().replace("ErrImagePull", "ImagePullBackOff"))
                    .toList();
            return new PodState(pod.uid(), pod.created(), pod.phase(), pod.nodeName(), waiting);
        }
    }

    /** Whether it is about this very pod or, given null, about none. */
    boolean isAbout(@Nullable Pod other) {
        if (pod == null || other == null) {
            return pod == null && other == null;
        }
        return pod.uid.equals(other.uid()) && Objects.equals(pod.created, other.created());
    }

    Track doubting(Instant now) {
        return new Track(
                workload,
                uid,
                pod,
                cause,
                fault,
                shown,
                since,
                inherited,
                floor,
                requireNonNullElse(doubted, now),
                cited);
    }

    Track restarted(Instant start, boolean shows) {
        return new Track(workload, uid, pod, cause, fault, shows ? shown : null, start, false, start, doubted, cited);
    }

    Track showing(Verdict verdict) {
        return new Track(workload, uid, pod, cause, fault, verdict, since, inherited, floor, doubted, cited);
    }
}
