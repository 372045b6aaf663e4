package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.render.lookup.Match;
import kraftlet.exporter.render.lookup.Name;
import kraftlet.exporter.render.lookup.Nearest;
import kraftlet.exporter.report.Census.Advertisement;
import kraftlet.exporter.report.Scope.Field;
import kraftlet.exporter.report.Serving;
import org.jspecify.annotations.Nullable;

/** Several clusters, in the order in which they were named. */
public record FleetView(List<Member> clusters, Total total) {
    public enum State implements Labelled {
        OK,
        STUCK,
        UNKNOWN
    }

    /**
     * Sums over the clusters that gave a figure.
     *
     * @param wanted of what the filter names, with {@code running}; null if it names nothing
     * @param copies of what fit was asked about; null if it was not
     */
    public record Total(
            int findings,
            @Nullable Integer wanted,
            @Nullable Integer running,
            @Nullable Integer copies) {}

    /**
     * One cluster. An unknown one has no runtimes and no problems, so that old figures are not taken for present ones.
     *
     * @param error why it is unknown, why more may be stuck, or why it did not answer the question of fit
     * @param coverage what it covers, if it is a dump
     * @param findings how many match the filter; null if unknown
     * @param exists whether it has what the filter names; null if that is not known, or the filter names nothing
     * @param advertised on a hub, what it offers in each member cluster
     */
    public record Member(
            String cluster,
            String state,
            @Nullable String error,
            @Nullable String coverage,
            @Nullable Integer findings,
            @Nullable Boolean exists,
            @Nullable Match match,
            List<RuntimeView> runtimes,
            @JsonInclude(Include.NON_EMPTY) List<Advertisement> advertised,
            List<ProblemView> problems,
            @Nullable FitView fit) {

        public static Member unknown(String cluster, String error) {
            return new Member(
                    cluster,
                    State.UNKNOWN.label(),
                    error,
                    null,
                    null,
                    null,
                    null,
                    List.of(),
                    List.of(),
                    List.of(),
                    null);
        }

        /** Takes the filter that the report was made with. */
        public static Member of(String cluster, ReportView report, Filter filter) {
            String coverage = report.certainty().coverage();
            String error = Views.ifAny(report.whyUnknown());
            if (report.stale() || (error != null && report.matching() == 0)) {
                // A hub's dump has no pod, and what it advertises is true all the same.
                List<Advertisement> advertised = report.stale() ? List.of() : report.advertised();
                return new Member(
                        cluster,
                        State.UNKNOWN.label(),
                        error,
                        coverage,
                        null,
                        null,
                        null,
                        List.of(),
                        advertised,
                        List.of(),
                        null);
            }
            return new Member(
                    cluster,
                    (report.matching() > 0 ? State.STUCK : State.OK).label(),
                    error,
                    coverage,
                    report.matching(),
                    filter.namesSomething() ? report.has(filter) : null,
                    report.match(),
                    report.runtimes(),
                    report.advertised(),
                    report.problems(),
                    null);
        }

        public Member named(String name) {
            return new Member(
                    name, state, error, coverage, findings, exists, match, runtimes, advertised, problems, fit);
        }

        /** The yes of an unknown cluster is left out, since what cannot be seen there may have taken the room. */
        public Member with(FitView answer) {
            return with(error, is(State.UNKNOWN) && answer.fits() ? null : answer);
        }

        public Member withError(String problem) {
            return with(requireNonNullElse(error, problem), fit);
        }

        private Member with(@Nullable String problem, @Nullable FitView answer) {
            return new Member(
                    cluster, state, problem, coverage, findings, exists, match, runtimes, advertised, problems, answer);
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

        /** Unknown for a runtime that it is not configured with. */
        public String serving(String runtime) {
            return runtimes.stream()
                    .filter(one -> one.name().equals(runtime))
                    .map(RuntimeView::serving)
                    .findFirst()
                    .orElse(Serving.UNKNOWN.label());
        }
    }

    public static FleetView of(List<Member> clusters) {
        List<Match> matches =
                clusters.stream().map(Member::match).filter(Objects::nonNull).toList();
        List<FitView> answers = clusters.stream()
                .map(Member::fit)
                .filter(Objects::nonNull)
                .filter(FitView::known)
                .toList();
        return new FleetView(
                clusters,
                new Total(
                        clusters.stream()
                                .mapToInt(member -> requireNonNullElse(member.findings, 0))
                                .sum(),
                        matches.isEmpty()
                                ? null
                                : matches.stream().mapToInt(Match::wanted).sum(),
                        matches.isEmpty()
                                ? null
                                : matches.stream().mapToInt(Match::running).sum(),
                        answers.isEmpty()
                                ? null
                                : answers.stream().mapToInt(FitView::copies).sum()));
    }

    public long count(State state) {
        return clusters.stream().filter(member -> member.is(state)).count();
    }

    /** Of the names that the clusters offer in place of the filter's, the nearest. */
    public List<Name> nearest(Filter filter) {
        List<Name> offered = clusters.stream()
                .flatMap(member -> member.match == null ? Stream.of() : member.match.nearest().stream())
                .toList();
        return Stream.of(Field.WORKLOAD, Field.PROJECT)
                .filter(filter.scope()::has)
                .map(field -> Nearest.to(filter.scope().value(field), offered.stream()))
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** What each dump covers, a sentence each. */
    public Stream<String> coverage() {
        return clusters.stream()
                .filter(member -> member.coverage != null)
                .map(member -> member.cluster + ": " + member.coverage);
    }

    /** What the hubs among the clusters offer. */
    public List<Advertisement> advertisements() {
        return clusters.stream()
                .flatMap(member -> member.advertised.stream())
                .distinct()
                .toList();
    }
}
