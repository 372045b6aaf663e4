package kraftlet.exporter.report;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.Times;

/**
 * Everything that is known about the cluster at one time. It feeds every output.
 *
 * @param ready false until the cluster has been listed; nothing but the sources may be shown until then
 * @param findings oldest first
 * @param notes what the diagnosis could not see
 * @param validUntil when a grace period next runs out, so that the same objects give other findings
 * @param problems all the findings, grouped; {@link Problem#of} groups a part of them
 */
public record Report(
        Instant time,
        Map<ApiResource, SourceHealth> sources,
        Coverage coverage,
        boolean ready,
        Census census,
        List<Finding> findings,
        List<String> notes,
        Instant validUntil,
        List<Problem> problems,
        Backlog backlog) {

    // Views are confirmed about once a minute. One that is older than this is not being kept up, whatever it says.
    private static final long OLDEST_FRESH_SECONDS = 300;

    /**
     * The pods that wait for a node and that the diagnosis has not had time for.
     *
     * @param since when the first of them began to wait for a diagnosis
     */
    public record Backlog(int pods, Instant since) {
        public static final Backlog NONE = new Backlog(0, Instant.MAX);

        public long ageSeconds(Instant now) {
            return Times.secondsBetween(since, now);
        }
    }

    public static Report notReady(Instant time, Map<ApiResource, SourceHealth> sources) {
        return new Report(
                time,
                sources,
                Coverage.WHOLE,
                false,
                Census.NONE,
                List.of(),
                List.of(),
                Instant.MAX,
                List.of(),
                Backlog.NONE);
    }

    /** The same findings at a later time. Durations and ages grow; nothing is diagnosed again. */
    public Report asOf(Instant now, Map<ApiResource, SourceHealth> health) {
        return new Report(now, health, coverage, ready, census, findings, notes, validUntil, problems, backlog);
    }

    public List<RuntimeStatus> runtimes() {
        return census.runtimes();
    }

    public Cores cores() {
        return census.cores();
    }

    /** Stale data shows neither that a runtime serves nor that it does not. */
    public Serving serving(RuntimeStatus runtime) {
        return isStale() ? Serving.UNKNOWN : runtime.canStart() ? Serving.YES : Serving.NO;
    }

    public long ageSeconds(SourceHealth source) {
        return Times.secondsBetween(source.confirmed(), time);
    }

    /** Whether anything shown may be out of date. An optional resource that was never permitted shows nothing, and a supplementary one only leaves notes. */
    public boolean isStale() {
        return !ready
                || sources.entrySet().stream()
                        .anyMatch(source -> !source.getKey().isSupplementary() && isStale(source.getValue()));
    }

    public boolean isStale(SourceHealth source) {
        if (source.state() == SourceHealth.State.FORBIDDEN && !source.listed()) {
            return false;
        }
        return !source.isCurrent() || ageSeconds(source) > OLDEST_FRESH_SECONDS;
    }
}
