package kraftlet.exporter.render;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.SubjectType;

/**
 * The state of a whole view.
 *
 * @param title a few words for a tab, such as "3 stuck (tenants), no room"
 * @param sentence the same at length, with the same count
 */
public record Headline(Level level, String title, String sentence) {
    public enum Level implements Labelled {
        HEALTHY,
        /** A runtime has nodes and can start no instance. */
        WARNING,
        /** Whatever is stuck, its owner can correct. */
        TENANT,
        STUCK,
        STALE,
        /** Too little has been seen to say. */
        UNKNOWN
    }

    public static Headline of(ReportView view) {
        if (view.stale() && view.runtimes().isEmpty()) {
            return new Headline(
                    Level.UNKNOWN, "unknown", "The cluster has not been listed yet, so nothing is known about it.");
        }
        if (view.stale()) {
            return new Headline(
                    Level.STALE,
                    "stale",
                    "This data is stale, and may no longer be true. "
                            + (view.matching() == 0
                                    ? "Nothing was stuck when last seen."
                                    : "When last seen: " + stuck(view)));
        }
        Optional<RuntimeView> blocked =
                view.runtimes().stream().filter(RuntimeView::blocked).findFirst();
        List<Headline> parts = new ArrayList<>();
        if (view.matching() > 0) {
            parts.add(ofFindings(view));
        }
        if (!view.certainty().known()) {
            parts.add(
                    view.matching() > 0
                            ? new Headline(Level.UNKNOWN, "rest unknown", "More may be stuck.")
                            : new Headline(Level.UNKNOWN, "unknown", "Whether anything is stuck is not known."));
        }
        blocked.ifPresent(runtime -> parts.add(new Headline(
                Level.WARNING,
                runtime.full() ? "no room" : "not serving",
                "Runtime " + runtime.name() + " " + runtime.obstacle() + ".")));
        if (parts.isEmpty()) {
            return new Headline(Level.HEALTHY, "healthy", "Nothing is stuck.");
        }
        return new Headline(
                Stream.of(Level.STUCK, Level.UNKNOWN, Level.WARNING)
                        .filter(level -> parts.stream().anyMatch(part -> part.level == level))
                        .findFirst()
                        .orElse(Level.TENANT),
                parts.stream().map(Headline::title).collect(joining(", ")),
                parts.stream().map(Headline::sentence).collect(joining(" ")));
    }

    /** Of its findings alone. A fault that is unknown may be the platform's, so it needs an operator as much. */
    public static Headline ofFindings(ReportView view) {
        String worst = view.problems().isEmpty() ? "" : view.problems().get(0).fault();
        boolean tenants = worst.equals(Fault.TENANT.label());
        String whose = worst.equals(Fault.UNKNOWN.label()) ? " (fault unknown)" : "";
        return new Headline(
                tenants ? Level.TENANT : Level.STUCK,
                view.matching() + " stuck" + (tenants ? " (tenants)" : whose),
                stuck(view));
    }

    /** "7 stuck in 5 problems: 5 instances and 2 workloads, the oldest for 4d." */
    public static String stuck(ReportView view) {
        if (view.problems().isEmpty() || view.omittedProblems() != null) {
            return view.matching() + " stuck.";
        }
        List<String> who = new ArrayList<>();
        for (SubjectType subject : List.of(SubjectType.INSTANCE, SubjectType.WORKLOAD)) {
            int count = view.problems().stream()
                    .filter(problem -> problem.subject().equals(subject.label()))
                    .mapToInt(ProblemView::findings)
                    .sum();
            if (count > 0) {
                who.add(Text.count(count, subject.label()));
            }
        }
        String age = Text.duration(view.problems().stream()
                .mapToLong(ProblemView::durationSeconds)
                .max()
                .orElse(0));
        if (view.matching() == 1) {
            return who.get(0) + " has been stuck for " + age + ".";
        }
        return (who.size() == 1
                        ? who.get(0) + " are stuck"
                        : view.matching() + " are stuck (" + String.join(" and ", who) + ")")
                + " in " + Text.count(view.problems().size(), "problem") + ", the oldest for " + age + ".";
    }
}
