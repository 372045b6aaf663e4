package kraftlet.exporter.model;

import java.util.List;

/** A runtime as configured: which nodes provide it, and which pods and Instances need it. */
public record RuntimeSpec(String name, Selector nodeSelector, Selector podSelector, List<String> instanceClasses) {
    public static final RuntimeSpec UNIKRAFT = new RuntimeSpec(
            "unikraft",
            new Selector(List.of(Node.KRAFTLET)),
            new Selector(List.of(Requirement.equal("managed-by", "infra-provider-unikraft"))),
            List.of("unikernel", ""));

    /** Whether every term of the affinity demands this runtime's node labels. */
    public boolean isRequiredBy(NodeAffinity affinity) {
        List<Requirement> marks = nodeSelector.requirements().stream()
                .filter(Requirement::needsLabel)
                .toList();
        return !marks.isEmpty()
                && !affinity.terms().isEmpty()
                && affinity.terms().stream()
                        .allMatch(term -> marks.stream()
                                .allMatch(mark ->
                                        term.labels().requirements().stream().anyMatch(asked -> implies(asked, mark))));
    }

    private static boolean implies(Requirement asked, Requirement mark) {
        if (!asked.key().equals(mark.key()) || !asked.needsLabel()) {
            return false;
        }
        if (asked.operator() == Requirement.Operator.IN) {
            return asked.values().stream().allMatch(mark::accepts);
        }
        // A label whose value is "true" is a flag, so asking that it exists asks for the runtime. A pool's name is not.
        return asked.equals(mark) || mark.accepts("true");
    }
}
