package kraftlet.exporter.diagnosis;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;

/**
 * The findings that someone asks about. An empty field stands for any.
 *
 * @param name of an instance, a workload, or one of a workload's pods
 */
public record Scope(String project, String namespace, String name) implements Predicate<Finding> {
    @Override
    public boolean test(Finding finding) {
        return (project.isEmpty()
                        || (finding.owner() != null && finding.owner().project().equals(project)))
                && (namespace.isEmpty() || finding.key().namespace().equals(namespace))
                && (name.isEmpty()
                        || finding.key().name().equals(name)
                        || finding.pods().contains(name));
    }

    /** Whether the cluster has anything of this description, stuck or not. */
    public boolean existsIn(Inventory inventory) {
        Map<String, String> projects = new HashMap<>();
        inventory.namespaces().forEach(known -> projects.put(known.name(), known.project()));
        Stream<Key> keys = Stream.of(
                        inventory.namespaces().stream().map(known -> new Key(known.name(), "")),
                        inventory.instances().stream().map(Instance::key),
                        inventory.pods().stream()
                                .flatMap(pod -> Stream.of(
                                        pod.key(),
                                        new Key(pod.namespace(), pod.workload().name()))))
                .flatMap(some -> some);
        return keys.anyMatch(key -> (project.isEmpty()
                        || projects.getOrDefault(key.namespace(), key.namespace())
                                .equals(project))
                && (namespace.isEmpty() || key.namespace().equals(namespace))
                && (name.isEmpty() || key.name().equals(name)));
    }
}
