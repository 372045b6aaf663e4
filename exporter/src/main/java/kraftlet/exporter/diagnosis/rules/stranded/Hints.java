package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Narrows a remedy by the words of a message. Messages are no API, so a hint never decides a cause or a fault. */
record Hints(List<Map.Entry<Pattern, String>> hints) {
    static final Hints NONE = new Hints(List.of());

    Hints or(String words, String hint) {
        return new Hints(Stream.concat(
                        hints.stream(), Stream.of(Map.entry(Pattern.compile(words, Pattern.CASE_INSENSITIVE), hint)))
                .toList());
    }

    /** The first whose words are in the message. */
    Optional<String> find(String message) {
        return hints.stream()
                .filter(hint -> hint.getKey().matcher(message).find())
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
