package kraftlet.exporter.render.lookup;

import static kraftlet.exporter.report.Scope.Field.NAME;
import static kraftlet.exporter.report.Scope.Field.NAMESPACE;
import static kraftlet.exporter.report.Scope.Field.NODE;
import static kraftlet.exporter.report.Scope.Field.PROJECT;
import static kraftlet.exporter.report.Scope.Field.UPSTREAM;
import static kraftlet.exporter.report.Scope.Field.WORKLOAD;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;

/** What a name can mean when nothing says what kind of thing has it. */
public final class Meanings {
    private static final Map<String, Field> KINDS =
            Map.of("workload", WORKLOAD, "project", PROJECT, "instance", NAME, "pod", NAME, "node", NODE);

    private Meanings() {}

    /** For {@code NAME}, {@code PLACE/NAME} or {@code KIND/NAME}, the likeliest first. None replaces a filter of {@code within}. */
    public static List<Scope> of(String text, Scope within) {
        String[] parts = text.split("/", 2);
        Stream<Scope> whole = each(within, text, NAMESPACE, NAME, WORKLOAD, PROJECT, NODE);
        if (parts.length == 1) {
            return whole.toList();
        }
        // A project's name may hold a slash.
        Stream<Scope> placed = each(within, parts[0], NAMESPACE, PROJECT, UPSTREAM)
                .flatMap(place -> each(place, parts[1], NAME, WORKLOAD));
        Stream<Scope> ofKind = Stream.ofNullable(KINDS.get(parts[0])).flatMap(field -> each(within, parts[1], field));
        return Stream.of(placed, each(within, text, PROJECT), ofKind)
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<Scope> each(Scope within, String value, Field... fields) {
        return Stream.of(fields).filter(field -> !within.has(field)).map(field -> within.with(field, value));
    }
}
