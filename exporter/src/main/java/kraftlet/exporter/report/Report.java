package kraftlet.exporter.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;

/**
 * Everything that is known about the cluster at one time. It feeds every output.
 *
 * @param unreadable objects that exist and do not decode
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
        Map<ApiResource, Set<Key>> unreadable,
        boolean ready,
        Census census,
        List<Finding> findings,
        List<String> notes,
        Instant validUntil,
        List<Problem> problems,
        Backlog backlog) {

    public static final String INSTANCES_FORBIDDEN =
            "The cluster's Instances are forbidden, so one that has no pod cannot be seen.";

    // Views are confirmed about once a minute. One that is older than this is not being kept up, whatever it says.
    private static final long OLDEST_FRESH_SECONDS = 300;

    /** An object of these that does not decode may be stuck, or be why another is. */
    public static final List<ApiResource> JUDGED = Stream.concat(
                    Stream.of(
                            ApiResource.INSTANCES,
                            ApiResource.PODS,
                            ApiResource.NODES,
                            ApiResource.WORKLOAD_DEPLOYMENTS),
                    PodController.RESOURCES.stream())
            .toList();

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
                Map.of(),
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
        return new Report(
                now, health, coverage, unreadable, ready, census, findings, notes, validUntil, problems, backlog);
    }

    public List<RuntimeStatus> runtimes() {
        return census.runtimes();
    }

    public Cores cores() {
        return census.cores();
    }

    /** Stale data shows neither answer. Pods that a dump lacks may have taken the room, and a node that does not decode may have some. */
    public Serving serving(RuntimeStatus runtime) {
        if (isStale()) {
            return Serving.UNKNOWN;
        }
        if (runtime.canStart()) {
            return coverage.answerGaps().isEmpty() ? Serving.YES : Serving.UNKNOWN;
        }
        return unreadable(ApiResource.NODES).isEmpty() ? Serving.NO : Serving.UNKNOWN;
    }

    /**
     * Why something may be stuck that has no finding, even if the data is fresh, a sentence each. No output may say that
     * all is well unless this is empty and the report is not {@link #isStale stale}.
     */
    public List<String> gaps() {
        return gaps(namespace -> true);
    }

    /** The gaps that bear on some of the namespaces. */
    public List<String> gaps(Predicate<String> namespaces) {
        List<String> gaps = new ArrayList<>(coverage.healthGaps());
        if (sources.entrySet().stream().anyMatch(source -> isGap(source.getKey(), source.getValue()))) {
            gaps.add(INSTANCES_FORBIDDEN);
        }
        for (ApiResource resource : JUDGED) {
            List<Key> keys = unreadable(resource).stream()
                    .filter(key -> !resource.isNamespaced() || namespaces.test(key.namespace()))
                    .toList();
            if (!keys.isEmpty()) {
                gaps.add(
                        keys.size() == 1
                                ? resource.kind() + " " + Collections.min(keys) + " does not decode."
                                : Text.count(keys.size(), resource.kind()) + " do not decode, such as "
                                        + Collections.min(keys) + ".");
            }
        }
        return gaps;
    }

    public static boolean isGap(ApiResource resource, SourceHealth health) {
        return resource == ApiResource.INSTANCES && health.state() == SourceHealth.State.FORBIDDEN;
    }

    private Set<Key> unreadable(ApiResource resource) {
        return unreadable.getOrDefault(resource, Set.of());
    }

    /** The last time at which the API server had confirmed all that is shown. For a dump it is the time that it is judged at. */
    public Instant confirmed() {
        return sources.entrySet().stream()
                .filter(source ->
                        !source.getKey().isSupplementary() && source.getValue().listed())
                .map(source -> source.getValue().confirmed())
                .reduce(time, Times::earlier);
    }

    public long ageSeconds(SourceHealth source) {
        return Times.secondsBetween(source.confirmed(), time);
    }

    /** Whether anything shown may be out of date. A resource that was never permitted shows nothing, and a supplementary one only leaves notes. */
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
