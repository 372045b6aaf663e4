package kraftlet.exporter.diagnosis.engine;

import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Census;
import kraftlet.exporter.report.Cores;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/** One diagnosis: the rules find the suspects, the clocks make findings of them, and the rest is counted. */
public final class Engine {
    private Engine() {}

    /** Takes a snapshot that is ready. */
    public static Diagnosis.Outcome run(
            Diagnosis settings, Snapshot snapshot, Instant now, Memory memory, Diagnosis.Budget budget) {
        InstanceIndex index = new InstanceIndex(settings.runtimes(), snapshot.inventory());
        Context context = new Context(
                settings, new ClusterIndex(snapshot, memory.nodes), memory.answers, now, index.sizedByLimits());
        NarrowingQueue queue = new NarrowingQueue(memory.queue, snapshot.inventory(), now, budget);
        Clocks clocks = new Clocks(memory.clocks, context);
        Cores cores = Cores.of(snapshot.inventory().nodes());

        clocks.remind();
        List<Clocks.Timed> suspects = clocks.time(new RuleRunner(context, queue).run(index));
        Findings findings = new Findings(suspects, context, queue, cores);
        StartTracker starts = new StartTracker(memory.starts, context, index, findings.tracks());

        List<Finding> all = findings.all();
        Report report = new Report(
                now,
                snapshot.sources(),
                snapshot.coverage(),
                true,
                new Census(
                        settings.runtimes().stream()
                                .map(runtime -> RuntimeStatuses.of(
                                        runtime, context, index, findings.tracks(), starts.total(runtime.name())))
                                .toList(),
                        cores,
                        index.instances().stream()
                                .collect(Collectors.toMap(
                                        entry -> entry.runtime().name(), entry -> 1, Integer::sum)),
                        List.of()),
                all,
                Notes.onReport(
                        snapshot,
                        index,
                        suspects.stream().filter(Engine::isReadyWithoutPod).count()),
                queue.backlog().pods() > 0 ? now : context.validUntil(),
                Problem.of(all),
                queue.backlog());
        return new Diagnosis.Outcome(
                report,
                new Memory(
                        clocks.state(findings.tracks(), index),
                        queue.state(),
                        starts.state(),
                        context.answers().past(),
                        context.index().nodeIndex()));
    }

    private static boolean isReadyWithoutPod(Clocks.Timed timed) {
        InstanceIndex.Entry entry = timed.suspect().instance();
        return timed.track().shown() == null
                && entry != null
                && entry.livePod() == null
                && entry.object() != null
                && entry.object().ready();
    }
}
