package kraftlet.exporter.app;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import kraftlet.exporter.history.Occurrence;
import kraftlet.exporter.history.Sharing;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.FairShare;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each problem's opening and closing, which is the part of the history that outlasts a restart. */
final class ProblemLog {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemLog.class);
    private static final int MOST_LINES = 50;
    private static final int MOST_TENANTS = 20;

    private ProblemLog() {}

    static void opened(List<Occurrence> problems) {
        write(problems, "opened", ProblemLog::opening);
    }

    static void closed(List<Occurrence> problems, Instant now) {
        write(problems, "resolved", problem -> closing(problem, now));
    }

    private static void write(List<Occurrence> problems, String verb, Function<Occurrence, String> text) {
        for (Occurrence problem : FairShare.of(problems, MOST_LINES, Sharing.OCCURRENCES)) {
            Occurrence.Description said = problem.description();
            LOG.info(
                    "Problem {} {} ({}, fault {}): {}",
                    problem.id(),
                    verb,
                    said.cause().label(),
                    said.fault().label(),
                    Text.printable(said.summary() + text.apply(problem)));
        }
        if (problems.size() > MOST_LINES) {
            LOG.info("{} {} too", Text.count(problems.size() - MOST_LINES, "more problem"), verb);
        }
    }

    private static String opening(Occurrence problem) {
        return problem.mostTellingChange()
                .map(change -> " Around then, at " + change.time() + ", " + change.summary() + ".")
                .orElse("");
    }

    private static String closing(Occurrence problem, Instant now) {
        Occurrence.Impact impact = problem.impact();
        return " It lasted " + Text.duration(problem.durationSeconds(now))
                + (impact.instanceSecondsLost() == 0
                        ? ""
                        : ", cost " + impact.instanceSecondsLost() + " instance-seconds")
                + " and touched "
                + impact.tenants().stream()
                        .limit(MOST_TENANTS)
                        .map(Occurrence.Share::tenant)
                        .collect(joining(", "))
                + (impact.tenants().size() > MOST_TENANTS || impact.moreTenants() ? " and more." : ".")
                + (problem.continuedAs().isEmpty()
                        ? ""
                        : " Still stuck, as " + String.join(", ", problem.continuedAs()) + ".");
    }
}
