package kraftlet.exporter.report;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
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
        boolean ready,
        List<RuntimeStatus> runtimes,
        List<Finding> findings,
        Cores cores,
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

    /** A report with nothing left to diagnose. */
    public Report(
            Instant time,
            Map<ApiResource, SourceHealth> sources,
            boolean ready,
            List<RuntimeStatus> runtimes,
            List<Finding> findings,
            Cores cores,
            List<String> notes,
            Instant validUntil) {
        this(time, sources, ready, runtimes, findings, cores, notes, validUntil, Problem.of(findings), Backlog.NONE);
    }

    public static Report notReady(Instant time, Map<ApiResource, SourceHealth> sources) {
        return new Report(time, sources, false, List.of(), List.of(), new Cores(0, 0), List.of(), Instant.MAX);
    }

    /** The same findings at a later time. Durations and ages grow; nothing is diagnosed again. */
    public Report asOf(Instant now, Map<ApiResource, SourceHealth> health) {
        return new Report(now, health, ready, runtimes, findings, cores, notes, validUntil, problems, backlog);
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
