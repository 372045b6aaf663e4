package kraftlet.exporter.model;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Which nodes something may use: those that match the common selector and any one alternative.
 *
 * @param common a nodeSelector, held once: a copy in each of a pod's terms could take gigabytes
 */
public record NodeAffinity(List<Term> alternatives, Selector common) {
    public static final String NAME_FIELD = "metadata.name";
    public static final NodeAffinity ANY =
            new NodeAffinity(List.of(new Term(Selector.EVERYTHING, Selector.EVERYTHING)));

    private static final int MOST_REPEATED_CHARACTERS = 4096;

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

    public NodeAffinity(List<Term> terms) {
        this(terms, Selector.EVERYTHING);
    }

    /** Each alternative with the common selector in it. Reading them all costs the product of the two sizes. */
    public List<Term> terms() {
        if (common.isEmpty()) {
            return alternatives;
        }
        return new AbstractList<>() {
            @Override
            public Term get(int index) {
                Term term = alternatives.get(index);
                return new Term(common.and(term.labels), term.fields);
            }

            @Override
            public int size() {
                return alternatives.size();
            }
        };
    }

    public boolean matches(Node node) {
        if (!common.matches(node.labels())) {
            return false;
        }
        for (Term term : alternatives) {
            if (term.matches(node)) {
                return true;
            }
        }
        return false;
    }

    /** Adds a nodeSelector, which holds whichever term matches. */
    public NodeAffinity and(Selector selector) {
        if (selector.isEmpty() || alternatives.isEmpty()) {
            return this;
        }
        NodeAffinity both = new NodeAffinity(alternatives, selector.and(common));
        return alternatives.size() == 1 ? new NodeAffinity(List.copyOf(both.terms())) : both;
    }

    @Override
    public String toString() {
        return (long) common.toString().length() * alternatives.size() <= MOST_REPEATED_CHARACTERS
                ? anyOf(terms())
                : common + " and (" + anyOf(alternatives) + ")";
    }

    private static String anyOf(List<Term> terms) {
        return terms.stream().map(Term::toString).collect(Collectors.joining(" or "));
    }
}
