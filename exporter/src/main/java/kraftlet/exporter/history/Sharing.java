package kraftlet.exporter.history;

import java.util.List;
import java.util.function.Function;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Problem;

/**
 * Who takes turns at the history's room. Each fault, subject and breadth has a share, so that an outage outlasts any
 * number of tenants' mistakes; within that, each tenant has one.
 */
public final class Sharing {
    public static final List<Function<Occurrence, Object>> OCCURRENCES = List.of(
            one -> List.of(one.description().fault(), one.description().subject(), isWide(one)),
            one -> isWide(one) ? "" : one.impact().tenants().get(0).tenant());

    static final List<Function<Problem, Object>> PROBLEMS = List.of(
            problem -> List.of(
                    problem.fault(), problem.subject(), problem.projects().size() > 1),
            problem -> OpenProblem.tenant(problem.oldest()));

    private Sharing() {}

    private static boolean isWide(Occurrence occurrence) {
        return occurrence.impact().tenants().size() != 1;
    }

    /** Whether its tenants are counted against the room that is set aside for outages. */
    static boolean isOutage(Problem problem) {
        return problem.fault() == Fault.PLATFORM && !problem.projects().isEmpty();
    }
}
