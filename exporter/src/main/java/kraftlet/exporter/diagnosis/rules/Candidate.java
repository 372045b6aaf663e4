package kraftlet.exporter.diagnosis.rules;

import java.time.Instant;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import org.jspecify.annotations.Nullable;

/** A pod or an Instance that may be stuck. */
public sealed interface Candidate {
    Key key();

    @Nullable
    Instance instance();

    /** Null for a workload's pod. */
    @Nullable
    RuntimeSpec runtime();

    /** When it entered its present stage: waiting for a pod, waiting for a node, or bound to one. */
    Instant since();

    /** A pod that has not finished. */
    record OfPod(
            Pod pod, @Nullable Instance instance, @Nullable RuntimeSpec runtime, Instant since) implements Candidate {
        @Override
        public Key key() {
            return pod.key();
        }
    }

    /** An Instance that has no pod, or only one that has failed. */
    record Podless(
            Instance instance,
            RuntimeSpec runtime,
            @Nullable Pod failedPod,
            Instant since) implements Candidate {
        @Override
        public Key key() {
            return instance.key();
        }
    }
}
