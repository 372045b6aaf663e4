package kraftlet.exporter.app;

import java.lang.management.ManagementFactory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.Source;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the one report that feeds every output, on a thread of its own. The sources' health is published only with the
 * findings that go with it, so if diagnosis ever hangs or fails, the data age grows and the exporter is seen to be blind.
 */
final class DiagnosisLoop implements Supplier<Report>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DiagnosisLoop.class);

    private final Source source;
    private final Diagnosis diagnosis;
    private final Clock clock;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread named = new Thread(task, "diagnosis");
        named.setDaemon(true);
        return named;
    });
    private final Throttle throttle;
    private Snapshot diagnosed;
    private volatile Report report;
    private boolean failing;

    DiagnosisLoop(Source source, Diagnosis diagnosis, Clock clock, Throttle throttle) {
        this.source = source;
        this.diagnosis = diagnosis;
        this.clock = clock;
        this.throttle = throttle;
        Instant now = clock.instant();
        diagnosed = source.snapshot(now);
        report = diagnosis.report(diagnosed, now);
    }

    void start() {
        thread.execute(this::tick);
    }

    @Override
    public Report get() {
        Report latest = report;
        return latest.asOf(clock.instant(), latest.sources());
    }

    private void tick() {
        long start = cpuNanos();
        try {
            refresh();
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.error("The diagnosis failed; the last report stays, and ages", e);
            }
            failing = true;
        } catch (Error e) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        }
        if (!thread.isShutdown()) {
            // CPU time, because on a busy machine a small cluster would otherwise be throttled like a large one.
            Duration pause = throttle.pauseAfter(Duration.ofNanos(cpuNanos() - start));
            var unused = thread.schedule(this::tick, pause.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** Brings the report up to date. Returns false if nothing had changed, so that no diagnosis was needed. */
    boolean refresh() {
        Instant now = clock.instant();
        Snapshot snapshot = source.snapshot(now);
        if (snapshot.isSameAs(diagnosed) && now.isBefore(report.validUntil())) {
            report = report.asOf(now, snapshot.sources());
            return false;
        }
        Report next = diagnosis.report(snapshot, now);
        if (next.ready() && !report.ready()) {
            LOG.info(
                    "Ready: {}, {}, {}",
                    Text.count(snapshot.inventory().nodes().size(), "node"),
                    Text.count(snapshot.inventory().pods().size(), "pod"),
                    Text.count(next.findings().size(), "finding"));
        }
        LOG.debug(
                "Diagnosed the cluster in {} ms",
                Duration.between(now, clock.instant()).toMillis());
        diagnosed = snapshot;
        report = next;
        return true;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
