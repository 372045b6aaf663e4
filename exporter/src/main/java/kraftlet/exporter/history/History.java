package kraftlet.exporter.history;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered at one time.
 *
 * @param since when the watching began: nothing that ended earlier is known. Null before the cluster has been listed
 * @param forgottenUntil when the latest of the problems that were dropped for room ended; null if none was
 * @param open by id, the worst first
 * @param resolved the latest to end first
 * @param lostSeconds instance-seconds spent as a finding since the watching began
 * @param wantedSeconds instance-seconds wanted in the same time, by runtime
 */
public record History(
        @Nullable Instant since,
        @Nullable Instant forgottenUntil,
        Map<String, Occurrence> open,
        List<Occurrence> resolved,
        Map<Loss, Double> lostSeconds,
        Map<String, Double> wantedSeconds) {
    public static final History NONE = new History(null, null, Map.of(), List.of(), Map.of(), Map.of());

    /** What lost time is counted by. */
    public record Loss(String runtime, Cause cause, Fault fault) {}

    /** The open problems, then the resolved ones. */
    public Stream<Occurrence> all() {
        return Stream.concat(open.values().stream(), resolved.stream());
    }

    /** The changes of an open problem. Where it is of a part of the findings, other namespaces' images are left out. */
    public List<Change> changes(Problem problem) {
        Occurrence occurrence = open.get(problem.id());
        if (occurrence == null || occurrence.changes().isEmpty()) {
            return List.of();
        }
        Set<String> namespaces = problem.findings().stream()
                .map(finding -> finding.key().namespace())
                .collect(toSet());
        return occurrence.changes().stream()
                .filter(change -> change.type() != Change.Type.IMAGE
                        || namespaces.contains(change.object().key().namespace()))
                .toList();
    }
}
