package kraftlet.exporter.report;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.ObjectRef;

/**
 * The findings that someone asks about.
 *
 * @param filters all of which must hold, in the order of the fields. An empty value matches nothing, so that a caller who
 *     forgot to fill in a project is not shown everyone's findings
 */
public record Scope(Map<Field, String> filters) implements Predicate<Finding> {
    public static final Scope ALL = new Scope(Map.of());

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
        WORKLOAD,
        /** The namespace as an instance's owner knows it. */
        UPSTREAM;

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
                case UPSTREAM -> owner != null && owner.upstreamNamespace().equals(value);
            };
        }
    }

    public Scope {
        filters = Collections.unmodifiableMap(filters.isEmpty() ? new EnumMap<>(Field.class) : new EnumMap<>(filters));
    }

    public boolean has(Field field) {
        return filters.containsKey(field);
    }

    /** Empty if it has no such filter. */
    public String value(Field field) {
        return filters.getOrDefault(field, "");
    }

    /** Whether it has no filter on the field, or one that takes this value. */
    public boolean allows(Field field, String value) {
        String asked = filters.get(field);
        return asked == null || (!asked.isEmpty() && asked.equals(value));
    }

    /** This scope, with that filter in place of any on the same field. */
    public Scope with(Field field, String value) {
        Map<Field, String> more = new TreeMap<>(filters);
        more.put(field, value);
        return new Scope(more);
    }

    public Scope without(Field field) {
        Map<Field, String> fewer = new TreeMap<>(filters);
        fewer.remove(field);
        return new Scope(fewer);
    }

    @Override
    public boolean test(Finding finding) {
        for (Map.Entry<Field, String> filter : filters.entrySet()) {
            if (filter.getValue().isEmpty() || !filter.getKey().matches(finding, filter.getValue())) {
                return false;
            }
        }
        return true;
    }
}
