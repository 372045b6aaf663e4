package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Times;

/** Tells a node that is denied what other nodes may pull from an owner whose pull secret is wrong. It reads each pod once. */
final class Denials {
    /** A project's image. What one project may pull says nothing of another. */
    private record Image(String project, String name) {}

    private final Context context;
    private final Map<Image, Set<String>> deniedOn = new HashMap<>();

    /** When a node that is not denied the image last started it. */
    private final Map<Image, Instant> pulled = new HashMap<>();

    private final Map<String, Set<String>> projectsByNode = new HashMap<>();

    /** Takes what gives the image that a pod is denied, if any. */
    Denials(Context context, Function<Pod, Optional<String>> denied) {
        this.context = context;
        PodList pods = context.inventory().podList();
        Set<String> namespaces = new HashSet<>();
        for (Pod pod : pods.where(i -> !pods.isSettled(i))) {
            denied.apply(pod).ifPresent(name -> {
                deniedOn.computeIfAbsent(image(pod, name), unused -> new HashSet<>())
                        .add(pod.nodeName());
                namespaces.add(pod.namespace());
            });
        }
        for (Pod pod : pods.where(i -> namespaces.contains(pods.namespace(i)))) {
            for (Launch.Container container : pod.spec().launch().containers()) {
                Image image = image(pod, container.image());
                Set<String> nodes = deniedOn.getOrDefault(image, Set.of());
                if (nodes.size() == 1 && !nodes.contains(pod.nodeName()) && context.runsWell(pod)) {
                    pulled.merge(image, requireNonNullElse(pod.created(), Instant.MIN), Times::later);
                    projectsByNode
                            .computeIfAbsent(nodes.iterator().next(), unused -> new HashSet<>())
                            .add(image.project);
                }
            }
        }
    }

    private Image image(Pod pod, String name) {
        return new Image(context.index().namespace(pod.namespace()).project(), name);
    }

    /** An older pod elsewhere may have pulled before the secret went bad, so one project needs a pod that is no older than its own. */
    boolean areTheNodes(Pod pod, String name) {
        Instant elsewhere = pulled.get(image(pod, name));
        return elsewhere != null
                && (projectsByNode.getOrDefault(pod.nodeName(), Set.of()).size() > 1
                        || (pod.created() != null && !elsewhere.isBefore(pod.created())));
    }
}
