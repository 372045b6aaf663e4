package kraftlet.exporter.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A label selector: every requirement must hold, so an empty one matches everything. */
public record Selector(List<Requirement> requirements) {
    public static final Selector EVERYTHING = new Selector(List.of());

    /** What Kubernetes makes of a selector that is left out. */
    public static final Selector NOTHING =
            new Selector(List.of(new Requirement("", Requirement.Operator.IN, List.of())));

    /** Reads the syntax of {@code kubectl --selector}. */
    public static Selector parse(String text) {
        return new SelectorParser(text).selector();
    }

    public boolean matches(Map<String, String> labels) {
        for (int i = 0; i < requirements.size(); i++) {
            Requirement requirement = requirements.get(i);
            if (!requirement.accepts(labels.get(requirement.key()))) {
                return false;
            }
        }
        return true;
    }

    public boolean isEmpty() {
        return requirements.isEmpty();
    }

    public Selector and(Selector other) {
        if (other.isEmpty()) {
            return this;
        }
        return new Selector(Stream.concat(requirements.stream(), other.requirements.stream())
                .distinct()
                .toList());
    }

    @Override
    public String toString() {
        if (requirements.containsAll(NOTHING.requirements)) {
            return "<no selector>";
        }
        return requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
    }
}
