package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** Several clusters, in the order in which they were named. */
public record FleetView(List<Member> clusters) {
    public enum State implements Labelled {
        OK,
        STUCK,
        UNKNOWN
    }

    /**
     * One cluster. An unknown one has no runtimes and no problems, so that old figures are not taken for present ones.
     *
     * @param error why it is unknown, or why it did not answer the question of fit
     * @param findings how many it has; null if unknown
     */
    public record Member(
            String cluster,
            String state,
            @Nullable String error,
            @Nullable Integer findings,
            List<RuntimeView> runtimes,
            List<ProblemView> problems,
            @Nullable FitView fit) {

        public static Member unknown(String cluster, String error) {
            return new Member(cluster, State.UNKNOWN.label(), error, null, List.of(), List.of(), null);
        }

        public static Member of(String cluster, ReportView report) {
            if (report.stale()) {
                return unknown(cluster, whyStale(report));
            }
            Headline headline = Headline.of(report);
            if (headline.level() == Headline.Level.UNKNOWN) {
                return unknown(cluster, headline.sentence());
            }
            State state = report.matching() > 0 ? State.STUCK : State.OK;
            return new Member(
                    cluster, state.label(), null, report.matching(), report.runtimes(), report.problems(), null);
        }

        private static String whyStale(ReportView report) {
            return report.sources().stream()
                    .filter(ReportView.SourceView::stale)
                    .findFirst()
                    .map(source ->
                            "stale data: " + source.resource() + " not read for " + Text.duration(source.ageSeconds())
                                    + (source.problem() == null ? "" : ": " + source.problem()))
                    .orElse("stale data");
        }

        public Member named(String name) {
            return new Member(name, state, error, findings, runtimes, problems, fit);
        }

        public Member with(FitView answer) {
            return new Member(cluster, state, error, findings, runtimes, problems, answer);
        }

        public Member withError(String problem) {
            return new Member(cluster, state, requireNonNullElse(error, problem), findings, runtimes, problems, fit);
        }

        public boolean is(State other) {
            return state.equals(other.label());
        }

        public boolean fits() {
            return fit != null && fit.fits();
        }

        /** Whether it said yes or no to the question of fit. */
        public boolean answered() {
            return fit != null && fit.known();
        }
    }

    public long count(State state) {
        return clusters.stream().filter(member -> member.is(state)).count();
    }
}
