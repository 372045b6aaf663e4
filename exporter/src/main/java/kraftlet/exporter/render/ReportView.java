package kraftlet.exporter.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.lookup.Match;
import kraftlet.exporter.render.lookup.Name;
import kraftlet.exporter.report.Census.Advertisement;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;

/**
 * What every output shows of a report. The components are the JSON's fields. One that does not apply is null, as
 * are those that an older exporter does not send.
 *
 * @param origin {@code live}, {@code file} or {@code demo}
 * @param omitted findings that match the filter and are not listed
 * @param omittedProblems the same for problems; null if there are none
 * @param outside findings that do not match the filter
 * @param exists whether the cluster has anything that the filter names, stuck or not; null if it names nothing
 * @param match how much of that runs, or the nearest names
 * @param advertised on a hub, the runtimes that it offers in each member cluster
 * @param problems those of the findings that match, listed or not
 */
public record ReportView(
        @Nullable String cluster,
        @Nullable String origin,
        Instant time,
        boolean stale,
        @JsonUnwrapped Certainty certainty,
        int omitted,
        @Nullable Integer omittedProblems,
        @Nullable Integer outside,
        @Nullable Boolean exists,
        @Nullable Match match,
        @Nullable Read read,
        @Nullable Backlog backlog,
        List<RuntimeView> runtimes,
        @JsonInclude(Include.NON_EMPTY) List<Advertisement> advertised,
        List<ProblemView> problems,
        List<FindingView> findings,
        List<SourceView> sources,
        List<String> notes) {

    /** How many objects the diagnosis had. */
    public record Read(int nodes, int pods) {}

    /** The pods that wait for a node and have not been diagnosed yet. */
    public record Backlog(int pods, long ageSeconds) {}

    /** The view of one resource, with its last failure while it is not live. */
    public record SourceView(
            String resource,
            String state,
            long ageSeconds,
            boolean listed,
            boolean stale,
            @JsonInclude(Include.NON_DEFAULT) boolean unreachable,
            @Nullable String problem) {}

    public ReportView {
        // Some other server's JSON must not read as a cluster with no findings.
        requireNonNull(time);
        requireNonNull(runtimes);
        requireNonNull(findings);
        requireNonNull(sources);
        requireNonNull(notes);
        problems = requireNonNullElse(problems, List.of());
        advertised = requireNonNullElse(advertised, List.of());
        if (certainty == null || certainty.confirmed() == null) {
            certainty = Certainty.ofOlderExporter(time, stale, sources, notes);
        }
        if (certainty.gaps().isEmpty()
                && read != null
                && read.pods == 0
                && Provenance.Origin.FILE.label().equals(origin)) {
            certainty = certainty.withGap("The dump holds no pod, so it cannot show what is stuck.");
        }
        if (backlog != null) {
            certainty = certainty.withGap("Not yet diagnosed: " + Text.count(backlog.pods, "pod") + ", for up to "
                    + Text.duration(backlog.ageSeconds) + ".");
        }
    }

    /** For each runtime, the clusters in which it is advertised, with commas between them. */
    public static Map<String, String> membersByRuntime(Stream<Advertisement> advertised) {
        return advertised.collect(
                groupingBy(Advertisement::runtime, TreeMap::new, mapping(Advertisement::member, joining(", "))));
    }

    /** The last time at which all of it was known to be true. */
    public Instant asOf() {
        return requireNonNullElse(certainty.confirmed(), time);
    }

    /** Why it is not known that nothing else is stuck, in one line; empty if that is known. */
    public String whyUnknown() {
        return stale
                ? "stale data"
                        + SourceFailures.of(sources).stream()
                                .findFirst()
                                .map(failure -> ": " + failure)
                                .orElse("")
                : String.join(" ", certainty.gaps());
    }

    /** Whether the cluster has what the filter names; null if it names nothing, or the exporter is too old to say. */
    public @Nullable Boolean has(Filter filter) {
        if (matching() > 0) {
            return true;
        }
        // An older exporter filters by workload, and then says whether the other names exist.
        return (match == null && filter.scope().has(Field.WORKLOAD) && !Boolean.FALSE.equals(exists)) ? null : exists;
    }

    public List<Name> nearest() {
        return match == null ? List.of() : match.nearest();
    }

    /** Such as "shop: 3 of 5 running", where the filter names something that the cluster has. */
    public @Nullable String summary() {
        return match == null ? null : match.summary();
    }

    /** How many findings match the filter. */
    public int matching() {
        return findings.size() + omitted;
    }
}
