package kraftlet.exporter.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every output shows of a report. The components are the JSON's fields. Those that may be null are missing from the
 * answer of an exporter of version 0.1, which has no problems either.
 *
 * @param origin {@code live}, {@code file} or {@code demo}
 * @param omitted findings that match the filter and are not listed
 * @param outside findings that do not match the filter
 * @param exists whether the cluster has anything that the filter names, stuck or not; null if it names nothing
 * @param problems those of the findings that match, listed or not
 */
public record ReportView(
        @Nullable String cluster,
        @Nullable String origin,
        Instant time,
        boolean stale,
        int omitted,
        @Nullable Integer outside,
        @Nullable Boolean exists,
        @Nullable Read read,
        List<RuntimeView> runtimes,

        @com.fasterxml.jackson.annotation.JsonInclude(com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY)
        List<ProblemView> problems,

        List<FindingView> findings,
        List<SourceView> sources,
        List<String> notes) {

    /** How many objects the diagnosis had. */
    public record Read(int nodes, int pods) {}

    /** The view of one resource, with its last failure while it is not live. */
    public record SourceView(
            String resource,
            String state,
            long ageSeconds,
            @Nullable String problem) {}

    public ReportView {
        // Some other server's JSON must not read as a cluster with no findings.
        requireNonNull(time);
        requireNonNull(runtimes);
        requireNonNull(findings);
        requireNonNull(sources);
        requireNonNull(notes);
        problems = requireNonNullElse(problems, List.of());
    }

    /** How many findings match the filter. */
    public int matching() {
        return findings.size() + omitted;
    }
}
