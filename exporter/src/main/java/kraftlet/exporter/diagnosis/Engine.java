package kraftlet.exporter.diagnosis;

import java.time.Instant;
import java.util.List;
import kraftlet.exporter.diagnosis.blame.Blame;
import kraftlet.exporter.diagnosis.blame.Case;
import kraftlet.exporter.diagnosis.blame.Ruling;
import kraftlet.exporter.diagnosis.episodes.Episodes;
import kraftlet.exporter.diagnosis.episodes.Sighting;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.subjects.Instances;
import kraftlet.exporter.diagnosis.subjects.Moment;
import kraftlet.exporter.diagnosis.subjects.Subjects;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Census;
import kraftlet.exporter.report.Cores;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/** One diagnosis: what is wanted, why it does not run, whose fault that is, and since when. */
final class Engine {
    private Engine() {}

    /** Takes a snapshot that is ready. */
    static Diagnosis.Outcome run(
            Diagnosis settings, Snapshot snapshot, Instant now, Memory memory, Diagnosis.Budget budget) {
        Moment moment = new Moment(snapshot, now, settings.grace(), memory.time);
        Context context =
                new Context(settings.runtimes(), new ClusterIndex(snapshot, memory.nodes), memory.answers, moment);
        Instances instances = new Instances(settings.runtimes(), snapshot.inventory(), memory.instances);
        Subjects subjects = new Subjects(instances, snapshot, moment);
        NarrowingQueue queue = new NarrowingQueue(memory.queue, snapshot.inventory(), now, budget);

        Examiner examiner = new Examiner(context, queue);
        List<Case> cases = examiner.examine(subjects, memory.episodes);
        Blame blame = new Blame(cases, settings.platformNamespaces(), context);
        List<Sighting> sightings = cases.stream()
                .map(one -> {
                    Ruling ruling = blame.of(one);
                    return new Sighting(
                            one.seen(),
                            blame.explained(one),
                            ruling,
                            blame.whileUntried(one).orElse(ruling),
                            examiner.isDiagnosed(one));
                })
                .toList();
        Episodes episodes = memory.episodes.next(sightings, subjects, snapshot, moment);

        Cores cores = Cores.of(snapshot.inventory().nodes());
        Findings findings = new Findings(
                episodes,
                subjects,
                context,
                queue,
                new InflatedCores(snapshot.inventory(), cores, settings.platformNamespaces()));
        StartTracker starts = new StartTracker(memory.starts, snapshot, moment, subjects, episodes.open());
        Census census = new CensusTaker(context, subjects, episodes.open()).take(cores, starts);
        List<Finding> all = findings.all();
        Report report = new Report(
                now,
                snapshot.sources(),
                snapshot.coverage(),
                snapshot.inventory().unreadable(),
                true,
                census,
                all,
                Notes.onReport(snapshot, instances, episodes),
                queue.backlog().pods() > 0 ? now : moment.validUntil(),
                Problem.of(all),
                queue.backlog());
        return new Diagnosis.Outcome(
                report,
                new Memory(
                        now,
                        instances,
                        episodes.detached(findings::wordsOf),
                        queue.state(),
                        starts.state(),
                        context.answers().past(),
                        context.index().nodeIndex()));
    }
}
