package kraftlet.exporter.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.LongSupplier;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;

/**
 * Turns a snapshot into a report.
 *
 * @param grace how long a state that healthy pods pass through must last to be a finding
 * @param platformNamespaces whatever is stuck in these is the platform's fault
 */
public record Diagnosis(List<RuntimeSpec> runtimes, Duration grace, List<String> platformNamespaces) {
    public static final List<String> PLATFORM_NAMESPACES = List.of("kube-system", "unikraft-system");
    public static final Diagnosis DEFAULT = new Diagnosis(List.of(RuntimeSpec.UNIKRAFT), Duration.ofSeconds(60));

    /** A report, and what to pass to the next diagnosis of the same cluster. */
    public record Outcome(Report report, Memory memory) {}

    /**
     * How long one diagnosis may spend narrowing pods, the one part whose cost tenants control.
     *
     * @param nanos the clock that measures it, such as the thread's CPU time
     */
    public record Budget(Duration limit, LongSupplier nanos) {
        public static final Budget UNLIMITED = new Budget(Duration.ZERO, () -> 0);
    }

    public Diagnosis(List<RuntimeSpec> runtimes, Duration grace) {
        this(runtimes, grace, PLATFORM_NAMESPACES);
    }

    /** A complete diagnosis of a cluster that is seen for the first time. */
    public Report report(Snapshot snapshot, Instant now) {
        return next(snapshot, now, Memory.EMPTY).report();
    }

    /** A complete diagnosis that follows an earlier one. */
    public Outcome next(Snapshot snapshot, Instant now, Memory memory) {
        return next(snapshot, now, memory, Budget.UNLIMITED);
    }

    /** A diagnosis that leaves in the report's backlog the pods that it has no time for. The next one begins with them. */
    public Outcome next(Snapshot snapshot, Instant now, Memory memory, Budget budget) {
        return snapshot.isReady()
                ? Engine.run(this, snapshot, now, memory, budget)
                : new Outcome(Report.notReady(now, snapshot.sources()), memory);
    }
}
