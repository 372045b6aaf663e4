package kraftlet.exporter.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;

/**
 * Turns a snapshot into a report.
 *
 * @param grace how long a state that healthy pods pass through must last to be a finding
 */
public record Diagnosis(List<RuntimeSpec> runtimes, Duration grace) {
    public static final Diagnosis DEFAULT = new Diagnosis(List.of(RuntimeSpec.UNIKRAFT), Duration.ofSeconds(60));

    public Report report(Snapshot snapshot, Instant now) {
        return snapshot.isReady() ? new Survey(this, snapshot, now).report() : Report.notReady(now, snapshot.sources());
    }
}
