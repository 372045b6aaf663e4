package kraftlet.exporter.diagnosis.rules;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table from the words of errors to what they point at and what to do about it. The first row that matches holds. */
public record Errors(List<Row> rows) {
    public static final Errors NONE = new Errors(List.of());

    /** What stands in quotes is a name that somebody chose, and may hold any word. An RPC's description is not. */
    private static final Pattern NAME = Pattern.compile("(?<!desc = )\\\\?\"[^\"\\s]*\\\\?\"");

    /** What an error points at. The remedy has NODE where the node's name goes. */
    public record Hint(Obstacle obstacle, String remedy) {
        public String remedyOn(String node) {
            return remedy.replace("NODE", "node " + node);
        }
    }

    record Row(Pattern words, Hint hint) {}

    public Errors or(String words, Obstacle obstacle, String remedy) {
        return new Errors(Stream.concat(
                        rows.stream(),
                        Stream.of(
                                new Row(Pattern.compile(words, Pattern.CASE_INSENSITIVE), new Hint(obstacle, remedy))))
                .toList());
    }

    public Optional<Hint> find(String message) {
        String said = NAME.matcher(message).replaceAll("\"\"");
        return rows.stream()
                .filter(row -> row.words.matcher(said).find())
                .map(Row::hint)
                .findFirst();
    }
}
