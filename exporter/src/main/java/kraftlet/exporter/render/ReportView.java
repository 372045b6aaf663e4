package kraftlet.exporter.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every output shows of a report. The components are the JSON's fields. One that does not apply is null, as
 * are those that version 0.1 of the exporter does not send.
 *
 * @param origin {@code live}, {@code file} or {@code demo}
 * @param omitted findings that match the filter and are not listed
 * @param omittedProblems the same for problems; null if there are none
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
        @Nullable Integer omittedProblems,
        @Nullable Integer outside,
        @Nullable Boolean exists,
        @Nullable Read read,
        @Nullable Backlog backlog,
        List<RuntimeView> runtimes,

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
