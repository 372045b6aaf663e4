package kraftlet.exporter.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Which nodes something may use: those that match any one term. */
public record NodeAffinity(List<Term> terms) {
    public static final String NAME_FIELD = "metadata.name";
    public static final NodeAffinity ANY =
            new NodeAffinity(List.of(new Term(Selector.EVERYTHING, Selector.EVERYTHING)));

    public record Term(Selector labels, Selector fields) {
        public boolean matches(Node node) {
            return labels.matches(node.labels())
                    && (fields.isEmpty() || fields.matches(Map.of(NAME_FIELD, node.name())));
        }

        @Override
        public String toString() {
            return labels.and(fields).toString();
        }
    }

    public boolean matches(Node node) {
        for (Term term : terms) {
            if (term.matches(node)) {
                return true;
            }
        }
        return false;
    }

    /** Adds a nodeSelector, which holds whichever term matches. */
    public NodeAffinity and(Selector selector) {
        if (selector.isEmpty()) {
            return this;
        }
        return new NodeAffinity(terms.stream()
                .map(term -> new Term(selector.and(term.labels), term.fields))
                .toList());
    }

    @Override
    public String toString() {
        return terms.stream().map(Term::toString).collect(Collectors.joining(" or "));
    }
}
