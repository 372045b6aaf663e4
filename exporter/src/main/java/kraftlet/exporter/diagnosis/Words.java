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
        String shown = items.stream().limit(3).map(name).collect(Collectors.joining(", "));
        return items.size() > 3 ? shown + " and " + (items.size() - 3) + " more" : shown;
    }

    static String some(Collection<?> items) {
        return some(items, Object::toString);
    }

    /** "the only suitable node" or "all 4 suitable nodes". */
    static String suitable(Collection<?> nodes) {
        return nodes.size() == 1 ? "the only suitable node" : "all " + nodes.size() + " suitable nodes";
    }
}
