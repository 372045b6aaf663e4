package kraftlet.exporter.diagnosis.blame;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/** Something that does not run, and what the rules say of it. */
public record Case(Observation seen, Verdict verdict) {
    /** The pod that the verdict is about: the observed one, or the newest of those that failed. */
    public @Nullable Pod pod() {
        return verdict.pods().isEmpty() ? seen.pod() : verdict.pods().get(0);
    }

    /** The container that the obstacle concerns, or else the pod's last, which is a main one. */
    Launch.@Nullable Container container() {
        Pod pod = pod();
        List<Launch.Container> all =
                pod == null ? List.of() : pod.spec().launch().containers();
        return all.isEmpty()
                ? null
                : requireNonNullElse(
                        requireNonNull(pod).spec().launch().container(verdict.container()), all.get(all.size() - 1));
    }

    String namespace() {
        return seen.subject().ref().key().namespace();
    }
}
