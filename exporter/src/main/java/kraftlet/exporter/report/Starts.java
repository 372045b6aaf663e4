package kraftlet.exporter.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Labelled;

/**
 * The starts of one runtime's instances that this process has seen since its first sync.
 *
 * @param buckets how many starts took at most each of {@link #BOUNDS} and more than the bound before it, and last how
 *     many took longer than all: not cumulative
 * @param seconds the sum of their durations
 */
public record Starts(List<Long> buckets, double seconds, Map<Result, Long> results) {
    /** In seconds. Timestamps in Kubernetes are whole seconds, so no finer bound would mean anything. */
    public static final List<Double> BOUNDS =
            List.of(1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0, 21_600.0, 86_400.0);

    public static final Starts NONE = new Starts(Collections.nCopies(BOUNDS.size() + 1, 0L), 0, Map.of());

    /** How a start did against the objective. Each start has one result. */
    public enum Result implements Labelled {
        ON_TIME,
        LATE,
        TENANT,
        CANCELLED
    }

    /** How many starts the buckets hold. */
    public long count() {
        return buckets.stream().mapToLong(Long::longValue).sum();
    }

    public long count(Result result) {
        return results.getOrDefault(result, 0L);
    }

    public Starts plus(Result result) {
        Map<Result, Long> more = new EnumMap<>(Result.class);
        more.putAll(results);
        more.merge(result, 1L, Long::sum);
        return new Starts(buckets, seconds, Collections.unmodifiableMap(more));
    }

    public Starts plus(Duration start) {
        double took = (double) start.toMillis() / 1000;
        int bucket = (int) BOUNDS.stream().filter(bound -> bound < took).count();
        List<Long> more = new ArrayList<>(buckets);
        more.set(bucket, more.get(bucket) + 1);
        return new Starts(List.copyOf(more), seconds + took, results);
    }
}
