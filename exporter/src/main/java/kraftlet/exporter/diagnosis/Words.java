package kraftlet.exporter.diagnosis;

import java.util.Collection;
import java.util.function.Function;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Text;

/**
 * A finding in words. Each is bounded, since tenants write much of what goes into them.
 *
 * @param detail the one thing at fault
 */
public record Words(String detail, String explanation, String remedy) {
    public Words {
        detail = Text.clip(detail, 128);
        explanation = Text.clip(explanation, 2000);
        remedy = Text.clip(remedy, 1000);
    }

    Words plus(String sentence) {
        return new Words(detail, explanation + " " + sentence, remedy);
    }

    /** Up to three of the items, and how many more there are: "a, b, c and 2 more". */
    static <T> String some(Collection<T> items, Function<? super T, String> name) {
        return first(3, items, name);
    }

    /** The values of a topology key. Host names are nodes, of which three are enough; zones and types are all of interest. */
    static String domains(String topologyKey, Collection<String> values, Function<String, String> name) {
        return first(topologyKey.equals("kubernetes.io/hostname") ? 3 : 10, values, name);
    }

    private static <T> String first(int most, Collection<T> items, Function<? super T, String> name) {
        String shown = items.stream().limit(most).map(name).collect(Collectors.joining(", "));
        return items.size() > most ? shown + " and " + (items.size() - most) + " more" : shown;
    }

    static String some(Collection<?> items) {
        return some(items, Object::toString);
    }

    /** "the only suitable node" or "each of the 4 suitable nodes". */
    static String suitable(Collection<?> nodes) {
        return nodes.size() == 1 ? "the only suitable node" : "each of the " + nodes.size() + " suitable nodes";
    }

    /** The same, or "2 of the 4 suitable nodes". */
    static String suitable(Collection<?> part, Collection<?> nodes) {
        return part.size() == nodes.size()
                ? suitable(nodes)
                : part.size() + " of the " + nodes.size() + " suitable nodes";
    }
}
