package kraftlet.exporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table from the words of errors to hints, in which $1 stands for the first group. The first row that matches holds. */
public final class Errors {
    public static final Errors TABLE = new Errors(List.of());

    private static final int MOST_REMEMBERED = 256;

    /**
     * What stands in quotes, in a list or in a path is a name that somebody chose, and may hold any word. An RPC's
     * description is not, nor is a path of the kernel or of the container runtime.
     */
    private static final Pattern NAME = Pattern.compile("(?<!desc = )\\\\?\"[^\"\\s]*\\\\?\"|(?<==)\\[[^]]*]"
            + "|(?<!\\S)(?!i/o|input/output|/proc/sys|/sys/fs|/var/lib/(container|docker))[^\\s/]*/\\S*");

    private record Row(Pattern words, Hint hint) {}

    private final List<Row> rows;

    /** Without their names, the errors of a whole outage are a few texts, and every diagnosis reads them again. */
    private final Map<String, Optional<Hint>> remembered = new ConcurrentHashMap<>();

    private Errors(List<Row> rows) {
        this.rows = rows;
    }

    /** A row that still lacks its hint. */
    public record When(Errors above, Pattern words) {
        public Errors then(Obstacle obstacle, String remedy) {
            return then("$1", obstacle, remedy);
        }

        public Errors then(String culprit, Obstacle obstacle, String remedy) {
            Row row = new Row(words, new Hint(obstacle, remedy, culprit));
            return new Errors(Stream.concat(above.rows.stream(), Stream.of(row)).toList());
        }
    }

    public When when(String words) {
        return new When(this, Pattern.compile(words, Pattern.CASE_INSENSITIVE));
    }

    /** For a table that reads no names. */
    public Optional<Hint> findWithoutNames(String message) {
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(NAME.matcher(message).replaceAll("\"\""), this::find);
    }

    public Optional<Hint> find(String message) {
        for (Row row : rows) {
            Matcher found = row.words.matcher(message);
            if (found.find()) {
                String name = found.groupCount() == 0 ? "" : requireNonNullElse(found.group(1), "");
                Hint hint = row.hint;
                return Optional.of(new Hint(
                        hint.obstacle(),
                        hint.remedy().replace("$1", name),
                        hint.culprit().replace("$1", name)));
            }
        }
        return Optional.empty();
    }
}
