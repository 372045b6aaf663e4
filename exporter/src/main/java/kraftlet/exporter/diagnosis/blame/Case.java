package kraftlet.exporter.diagnosis.blame;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/** Something that does not run, and what the rules say of it. */
public record Case(Observation seen, Verdict verdict) {
    private static final Pattern REGISTRY = Pattern.compile("(?<![\\w./:-])(?:https?://)?([\\w-]++[.:][\\w.:-]++)/");

    /** The pod that the verdict is about: the observed one, or the newest of those that failed. */
    public @Nullable Pod pod() {
        return verdict.pods().isEmpty() ? seen.pod() : verdict.pods().get(0);
    }

    /** The container that the obstacle concerns, or else the pod's last, which is a main one. */
    Launch.@Nullable Container container() {
        Pod pod = pod();
        Launch launch = pod == null ? Launch.NONE : pod.spec().launch();
        List<Launch.Container> all = launch.containers();
        return all.isEmpty()
                ? null
                : requireNonNullElse(launch.container(verdict.container()), all.get(all.size() - 1));
    }

    /** The host that its pull fails on the way to. Where there is no pod, only the Instance's condition names it. */
    Optional<String> registry() {
        if (verdict.obstacle() != Obstacle.REGISTRY) {
            return Optional.empty();
        }
        return Optional.ofNullable(container())
                .map(Launch.Container::registry)
                .or(() -> InstanceReasons.naming(seen.instance())
                        .flatMap(condition ->
                                REGISTRY.matcher(condition.message()).results().findFirst())
                        .map(found -> found.group(1)));
    }

    String namespace() {
        return seen.subject().ref().key().namespace();
    }
}
