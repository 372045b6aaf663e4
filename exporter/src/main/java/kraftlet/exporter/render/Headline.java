package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.ReportView.SourceView;

/**
 * The worst thing in a view, in one sentence.
 *
 * @param asOf the last time at which all of the view was known to be true
 */
public record Headline(Level level, String sentence, Instant asOf) {
    public enum Level implements Labelled {
        HEALTHY,
        /** Nothing is stuck, but a runtime can take no instance. */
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
                    Level.UNKNOWN, "The cluster has not been listed yet, so nothing is known about it.", view.time());
        }
        if (!view.stale()) {
            return fresh(view);
        }
        long age = view.sources().stream()
                .filter(source -> source.stale() && source.listed())
                .mapToLong(SourceView::ageSeconds)
                .max()
                .orElse(0);
        String lastSeen = view.matching() == 0 ? "Nothing was stuck when last seen." : "When last seen: " + stuck(view);
        return new Headline(
                Level.STALE,
                "This data is stale, and may no longer be true. " + lastSeen,
                view.time().minusSeconds(age));
    }

    private static Headline fresh(ReportView view) {
        Optional<String> blocked = blockedRuntime(view.runtimes());
        if (view.matching() > 0) {
            boolean tenants =
                    !view.problems().isEmpty() && view.problems().get(0).fault().equals("tenant");
            return tenants
                    ? new Headline(
                            blocked.isPresent() ? Level.WARNING : Level.TENANT,
                            blocked.map(text -> text + " ").orElse("") + stuck(view),
                            view.time())
                    : new Headline(Level.STUCK, stuck(view), view.time());
        }
        if (view.read() != null && view.read().pods() == 0 && "file".equals(view.origin())) {
            return new Headline(Level.UNKNOWN, "The dump holds no pod, so it cannot show what is stuck.", view.time());
        }
        if (view.backlog() != null) {
            return new Headline(
                    Level.UNKNOWN,
                    "Not yet diagnosed: " + Text.count(view.backlog().pods(), "pod") + ".",
                    view.time());
        }
        return new Headline(
                blocked.isPresent() ? Level.WARNING : Level.HEALTHY, blocked.orElse("Nothing is stuck."), view.time());
    }

    /** A runtime that has no node at all is ordinary: most clusters do not offer every one. */
    private static Optional<String> blockedRuntime(List<RuntimeView> runtimes) {
        return runtimes.stream()
                .filter(runtime -> runtime.full() || (!runtime.available() && runtime.nodeCount() > 0))
                .findFirst()
                .map(runtime -> "Runtime " + runtime.name()
                        + (runtime.available() ? " has no room for another instance." : " has no usable node."));
    }

    private static String stuck(ReportView view) {
        if (view.problems().isEmpty()) {
            return Text.count(view.matching(), "finding") + ".";
        }
        ProblemView worst = view.problems().get(0);
        int others = view.problems().size() - 1 + requireNonNullElse(view.omittedProblems(), 0);
        return worst.summary().replaceFirst("\\.$", "") + (worst.findings() == 1 ? ", for " : "; the oldest for ")
                + Text.duration(worst.durationSeconds())
                + (others == 0 ? "" : ", with " + Text.count(others, "more problem")) + ".";
    }
}
