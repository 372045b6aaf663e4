package kraftlet.exporter.app;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Memory;
import kraftlet.exporter.history.History;
import kraftlet.exporter.history.HistoryRecorder;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.publish.EventPublisher;
import kraftlet.exporter.questions.Questions;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.Source;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the one report that feeds every output, on a thread of its own. The sources' health is published only with the
 * findings that go with it, so if diagnosis ever hangs or fails, the data age grows and the exporter is seen to be blind.
 */
final class DiagnosisLoop implements Supplier<Report>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DiagnosisLoop.class);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Pods that are left over wait for the next diagnosis, so that one tenant's backlog cannot delay the whole report. */
    private static final Diagnosis.Budget BUDGET = new Diagnosis.Budget(Duration.ofSeconds(1), DiagnosisLoop::cpuNanos);

    /** There is nothing to diagnose yet, so a look costs next to nothing. */
    private static final Duration WHILE_LISTING = Duration.ofMillis(40);

    private final Source source;
    private final Diagnosis diagnosis;
    private final Clock clock;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread named = new Thread(task, "diagnosis");
        named.setDaemon(true);
        return named;
    });
    private final Throttle throttle;
    private final Provenance provenance;
    private final HistoryRecorder recorder;
    private volatile Latest latest;
    private volatile @Nullable Duration lastDuration;
    private Memory memory = Memory.EMPTY;
    private boolean failing;
    private boolean started;

    /** A report and the objects that it was made from, which are published together. */
    private record Latest(Report report, Questions questions, History history) {
        Report asOf(Instant now) {
            return report.asOf(now, report.sources());
        }
    }

    DiagnosisLoop(Provenance provenance, Source source, Diagnosis diagnosis, Clock clock, Throttle throttle) {
        this.provenance = provenance;
        this.source = source;
        this.diagnosis = diagnosis;
        this.clock = clock;
        this.throttle = throttle;
        recorder = new HistoryRecorder(diagnosis.runtimes());
        Instant now = clock.instant();
        latest = diagnose(source.snapshot(now), now);
    }

    void start() {
        // The first diagnosis came before the port was open, and a start that fails must say only why.
        started = true;
        ProblemLog.opened(List.copyOf(latest.history.open().values()));
        thread.execute(this::tick);
    }

    @Override
    public Report get() {
        return views().report();
    }

    Views views() {
        Latest shown = latest;
        return new Views(provenance, shown.asOf(clock.instant()), shown.questions, shown.history);
    }

    History history() {
        return latest.history;
    }

    EventPublisher.Input publisherInput() {
        Latest shown = latest;
        return new EventPublisher.Input(
                shown.asOf(clock.instant()), shown.questions.snapshot().inventory());
    }

    /** How long the last diagnosis took; empty until the cluster has been listed. */
    Optional<Duration> lastDuration() {
        return Optional.ofNullable(lastDuration);
    }

    private void tick() {
        long start = cpuNanos();
        boolean wasReady = latest.report.ready();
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
            // The first diagnosis mostly loads code, and the supplementary sources that follow it must not wait for
            // that.
            Duration cpu = wasReady ? Duration.ofNanos(cpuNanos() - start) : Duration.ZERO;
            Duration pause = latest.report.ready() ? throttle.pauseAfter(cpu) : WHILE_LISTING;
            var unused = thread.schedule(this::tick, pause.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private static long cpuNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    /** Brings the report up to date. Returns false if nothing had changed, so that no diagnosis was needed. */
    boolean refresh() {
        Instant now = clock.instant();
        Snapshot snapshot = source.snapshot(now);
        Latest last = latest;
        if (snapshot.isSameAs(last.questions.snapshot()) && now.isBefore(last.report.validUntil())) {
            latest = recorded(last.report.asOf(now, snapshot.sources()), last.questions);
            return false;
        }
        Latest next = diagnose(snapshot, now);
        if (next.report.ready() && !last.report.ready()) {
            LOG.info(
                    "Ready: {}, {}, {}",
                    Text.count(snapshot.inventory().nodes().size(), "node"),
                    Text.count(snapshot.inventory().pods().size(), "pod"),
                    Text.count(next.report.findings().size(), "finding"));
        }
        latest = next;
        return true;
    }

    private Latest diagnose(Snapshot snapshot, Instant now) {
        // Not timed by the clock, which stands still for a dump that is judged at a given time.
        long start = System.nanoTime();
        Diagnosis.Outcome outcome = diagnosis.next(snapshot, now, memory, BUDGET);
        memory = outcome.memory();
        if (outcome.report().ready()) {
            Duration took = Duration.ofNanos(System.nanoTime() - start);
            lastDuration = took;
            LOG.debug("Diagnosed the cluster in {} ms", took.toMillis());
        }
        return recorded(outcome.report(), new Questions(diagnosis.runtimes(), snapshot));
    }

    private Latest recorded(Report report, Questions questions) {
        HistoryRecorder.Step step = recorder.record(report, questions.snapshot());
        if (started) {
            ProblemLog.closed(step.closed(), report.time());
            ProblemLog.opened(step.opened());
        }
        return new Latest(report, questions, step.history());
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
