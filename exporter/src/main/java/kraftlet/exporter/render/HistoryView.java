package kraftlet.exporter.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kraftlet.exporter.history.History;
import kraftlet.exporter.history.Occurrence;
import kraftlet.exporter.report.SubjectType;
import org.jspecify.annotations.Nullable;

/**
 * The problems that are open or have ended. The components are the JSON's fields.
 *
 * @param seenSince when the watching began; nothing that ended earlier is known
 * @param forgottenUntil some problems that ended up to then were dropped for room; null if none was
 * @param problems the open ones, then the latest to end first
 */
public record HistoryView(
        @Nullable String cluster,
        String origin,
        Instant time,
        boolean stale,
        @JsonUnwrapped Certainty certainty,
        Instant seenSince,
        @Nullable Instant forgottenUntil,
        List<PastProblem> problems) {

    /**
     * A problem as the report gives it, over its whole life.
     *
     * @param problem its counts are the most that it had at once, and it has no evidence or steps
     * @param moreTenants true if it touched more projects or namespaces than are listed
     * @param resolved null while it is open
     * @param continuedAs the problems that its findings had when it ended
     */
    public record PastProblem(
            @JsonUnwrapped ProblemView problem,
            @Nullable Boolean moreTenants,
            List<String> workloads,
            @Nullable Instant resolved,
            long instanceSecondsLost,
            @JsonInclude(Include.NON_EMPTY) Map<String, Long> instanceSecondsLostByProject,
            @JsonInclude(Include.NON_EMPTY) List<String> continuedAs) {
        public PastProblem {
            instanceSecondsLostByProject = requireNonNullElse(instanceSecondsLostByProject, Map.of());
            continuedAs = requireNonNullElse(continuedAs, List.of());
        }

        public static PastProblem of(Occurrence occurrence, Instant now) {
            Occurrence.Description said = occurrence.description();
            Occurrence.Impact impact = occurrence.impact();
            boolean instances = said.subject() == SubjectType.INSTANCE;
            Map<String, Integer> findings = byTenant(impact, Occurrence.Share::findings);
            ProblemView problem = new ProblemView(
                    occurrence.id(),
                    said.subject().label(),
                    Views.ifAny(said.runtime()),
                    said.state().label(),
                    said.cause().label(),
                    said.fault().label(),
                    Views.ifAny(said.faultReason()),
                    said.words().detail(),
                    impact.findings(),
                    impact.pods(),
                    instances ? findings : Map.of(),
                    instances ? Map.of() : findings,
                    Views.seconds(occurrence.since()),
                    occurrence.durationSeconds(now),
                    Views.seconds(occurrence.faultSince()),
                    said.summary(),
                    said.words().explanation(),
                    said.words().remedy(),
                    /* autoscaler= */ null,
                    /* evidence= */ List.of(),
                    /* steps= */ List.of(),
                    ChangeView.of(occurrence.changes()));
            return new PastProblem(
                    problem,
                    impact.moreTenants() ? true : null,
                    impact.workloads(),
                    occurrence.resolved() == null ? null : Views.seconds(occurrence.resolved()),
                    impact.instanceSecondsLost(),
                    instances ? byTenant(impact, Occurrence.Share::instanceSecondsLost) : Map.of(),
                    occurrence.continuedAs());
        }

        /** The hardest hit first. */
        private static <T> Map<String, T> byTenant(Occurrence.Impact impact, Function<Occurrence.Share, T> value) {
            Map<String, T> values = new LinkedHashMap<>();
            impact.tenants().stream()
                    .sorted(Comparator.comparing(Occurrence.Share::findings)
                            .reversed()
                            .thenComparing(Occurrence.Share::tenant))
                    .forEach(share -> values.put(share.tenant(), value.apply(share)));
            return values;
        }
    }

    public HistoryView {
        // Some other server's JSON must not read as a cluster with no past.
        requireNonNull(seenSince);
        requireNonNull(problems);
    }

    /** Takes the present report, for what it says of itself. */
    static HistoryView of(ReportView present, History history, List<PastProblem> problems) {
        return new HistoryView(
                present.cluster(),
                requireNonNull(present.origin()),
                present.time(),
                present.stale(),
                present.certainty(),
                Views.seconds(requireNonNullElse(history.since(), present.time())),
                history.forgottenUntil() == null ? null : Views.seconds(history.forgottenUntil()),
                problems);
    }
}
