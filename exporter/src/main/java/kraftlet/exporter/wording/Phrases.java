package kraftlet.exporter.wording;

import java.util.Collection;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.Sample;

/** The small pieces that sentences are made of. */
public final class Phrases {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=@-]+");

    private Phrases() {}

    /** Up to three of the items, and how many more there are: "a, b, c and 2 more". */
    public static <T> String some(Collection<T> items, Function<? super T, String> name) {
        return some(Sample.of(items), name);
    }

    public static String some(Collection<?> items) {
        return some(items, Object::toString);
    }

    public static <T> String some(Sample<T> sample, Function<? super T, String> name) {
        String shown = sample.first().stream().map(name).collect(Collectors.joining(", "));
        int more = sample.total() - sample.first().size();
        return more > 0 ? shown + " and " + more + " more" : shown;
    }

    public static String some(Sample<?> sample) {
        return some(sample, Object::toString);
    }

    /** "the only suitable node" or "each of the 4 suitable nodes". */
    public static String suitable(Collection<?> nodes) {
        return nodes.size() == 1 ? "the only suitable node" : "each of the " + nodes.size() + " suitable nodes";
    }

    /** The same, or "2 of the 4 suitable nodes". */
    public static String suitable(int part, Collection<?> nodes) {
        return part == nodes.size() ? suitable(nodes) : part + " of the " + nodes.size() + " suitable nodes";
    }

    /** The words, with one more sentence in the explanation. */
    public static Words plus(Words words, String sentence) {
        return sentence.isBlank()
                ? words
                : new Words(words.detail(), words.explanation() + " " + sentence.strip(), words.remedy());
    }

    /** The text after a space, ending in a full stop. */
    public static String sentence(String text) {
        String stripped = text.strip();
        return " " + stripped + (stripped.endsWith(".") ? "" : ".");
    }

    /** A command that can be pasted into a shell. It must come last in its text, with no full stop after it. */
    public static String command(String... words) {
        return Stream.of(words)
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
