package kraftlet.exporter.report;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.ObjectRef;

/**
 * The findings that someone asks about. An empty project, namespace or name stands for any.
 *
 * @param name of an instance, a workload, or one of a workload's pods
 * @param exact further filters, all of which must hold. Here an empty value matches nothing, so that a caller who
 *     forgot to fill in a project is not shown everyone's findings
 */
public record Scope(String project, String namespace, String name, Map<Field, String> exact)
        implements Predicate<Finding> {
    public static final Scope ALL = new Scope("", "", "");

    /** What findings can be filtered by. Its label is the name of the parameter. */
    public enum Field implements Labelled {
        PROJECT,
        NAMESPACE,
        /** The finding's own name, or that of one of its pods. */
        NAME,
        /** Without regard to case. */
        KIND,
        POD,
        /** A node that holds one of its pods, or that it is caused by. */
        NODE,
        PROBLEM,
        CAUSE,
        FAULT,
        STATE,
        SUBJECT,
        RUNTIME,
        LOCATION,
        WORKLOAD;

        private boolean matches(Finding finding, String value) {
            Tenancy owner = finding.tenancy();
            return switch (this) {
                case PROJECT -> owner != null && owner.project().equals(value);
                case NAMESPACE -> finding.key().namespace().equals(value);
                case NAME ->
                    finding.key().name().equals(value) || finding.pods().contains(value);
                case KIND -> finding.kind().equalsIgnoreCase(value);
                case POD -> finding.pods().contains(value);
                case NODE ->
                    finding.replicas().nodes().contains(value)
                            || new ObjectRef(ApiResource.NODES.kind(), Key.of(value))
                                    .equals(finding.grounds().causedBy());
                case PROBLEM -> finding.problem().equals(value);
                case CAUSE -> finding.cause().label().equals(value);
                case FAULT -> finding.fault().label().equals(value);
                case STATE -> finding.state().label().equals(value);
                case SUBJECT -> finding.subject().label().equals(value);
                case RUNTIME -> owner != null && owner.runtime().equals(value);
                case LOCATION -> owner != null && owner.location().equals(value);
                case WORKLOAD -> owner != null && owner.workload().equals(value);
            };
        }
    }

    public Scope {
        exact = Map.copyOf(exact);
    }

    public Scope(String project, String namespace, String name) {
        this(project, namespace, name, Map.of());
    }

    /** Every filter in force, in the order of the fields. */
    public Map<Field, String> filters() {
        Map<Field, String> filters = new EnumMap<>(Field.class);
        filters.putAll(Map.of(Field.PROJECT, project, Field.NAMESPACE, namespace, Field.NAME, name));
        filters.values().removeIf(String::isEmpty);
        filters.putAll(exact);
        return filters;
    }

    /** This scope, with that filter in place of any on the same field. */
    public Scope with(Field field, String value) {
        Map<Field, String> filters = filters();
        filters.put(field, value);
        return of(filters);
    }

    public Scope without(Field field) {
        Map<Field, String> filters = filters();
        filters.remove(field);
        return of(filters);
    }

    private static Scope of(Map<Field, String> filters) {
        return new Scope(
                filters.getOrDefault(Field.PROJECT, ""),
                filters.getOrDefault(Field.NAMESPACE, ""),
                filters.getOrDefault(Field.NAME, ""),
                filters);
    }

    @Override
    public boolean test(Finding finding) {
        for (Map.Entry<Field, String> filter : exact.entrySet()) {
            if (filter.getValue().isEmpty() || !filter.getKey().matches(finding, filter.getValue())) {
                return false;
            }
        }
        return (project.isEmpty() || Field.PROJECT.matches(finding, project))
                && (namespace.isEmpty() || Field.NAMESPACE.matches(finding, namespace))
                && (name.isEmpty() || Field.NAME.matches(finding, name));
    }

    /** Whether the cluster has anything of this project, namespace and name, stuck or not. */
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
