package kraftlet.exporter.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Durations;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.SubjectType;
import org.jspecify.annotations.Nullable;

/**
 * Which problems of the history are asked for. An empty component allows all.
 *
 * @param since a duration before now, or a time; problems that ended earlier are left out
 * @param project one that the problem touched
 * @param problem an id
 */
public record HistoryQuery(String since, String project, String problem) {
    public static final HistoryQuery ALL = new HistoryQuery("", "", "");

    /** Throws {@link BadInputException} if {@code since} cannot be read. */
    public HistoryQuery {
        var unused = start(since, Instant.EPOCH);
    }

    /** With null for what was not given. An unset variable in a script must not hand one project the problems of all. */
    public static HistoryQuery of(String since, @Nullable String project, @Nullable String problem) {
        if ("".equals(project) || "".equals(problem)) {
            throw new BadInputException("the " + ("".equals(project) ? "project" : "problem") + " is empty");
        }
        return new HistoryQuery(since, requireNonNullElse(project, ""), requireNonNullElse(problem, ""));
    }

    public List<Occurrence> select(History history, Instant now) {
        Instant start = start(since, now);
        return history.all()
                .filter(one -> one.resolved() == null || !one.resolved().isBefore(start))
                .filter(one -> problem.isEmpty() || one.id().equals(problem))
                .filter(one -> project.isEmpty() || touches(one))
                .toList();
    }

    private boolean touches(Occurrence occurrence) {
        return occurrence.description().subject() == SubjectType.INSTANCE
                && occurrence.impact().tenants().stream()
                        .anyMatch(share -> share.tenant().equalsIgnoreCase(project));
    }

    private static Instant start(String since, Instant now) {
        try {
            if (since.isEmpty()) {
                return Instant.MIN;
            }
            // In a URL, the plus of an offset arrives as a space.
            return since.contains(":")
                    ? Times.parse(since.replaceFirst(" (?=\\d\\d:\\d\\d$)", "+"))
                    : now.minus(Durations.parse(since));
        } catch (BadInputException e) {
            throw new BadInputException(
                    "since: '" + Text.clip(since, 64)
                            + "' is neither a duration, such as 2h, nor a time with a zone, such as 2026-09-14T19:00:00Z",
                    e);
        }
    }
}
