package kraftlet.exporter.model;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A control-plane component's leader Lease.
 *
 * @param renewed rounded down to {@link #PRECISION}, so that few renewals change the record and cost a diagnosis
 */
public record Lease(Key key, String holder, @Nullable Instant renewed, Duration duration) implements ClusterObject {
    public static final String NAMESPACE = "kube-system";
    public static final ChronoUnit PRECISION = ChronoUnit.MINUTES;

    /** From when it has certainly run out, unless it is renewed. */
    public Instant expiry() {
        return renewed == null ? Instant.MIN : renewed.plus(1, PRECISION).plus(duration);
    }
}
