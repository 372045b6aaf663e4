package kraftlet.exporter.history;

import static kraftlet.exporter.fixtures.Dumps.*;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Memory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;

/** A cluster's states, one after another, through the real diagnosis and into a history. Times are seconds after NOW. */
final class Replay {
    static final String PROVIDER = "{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}";

    final List<Occurrence> opened = new ArrayList<>();
    final List<Occurrence> closed = new ArrayList<>();
    private final HistoryRecorder recorder = new HistoryRecorder(Diagnosis.DEFAULT.runtimes());
    private Memory memory = Memory.EMPTY;
    Report report;

    static Instant time(long second) {
        return NOW.plusSeconds(second);
    }

    static Item kraftlet(String name) {
        return node(name).labels(KRAFTLET).spec("taints: [" + PROVIDER + "]");
    }

    /** The pod of an instance whose namespace is its project, which has waited for a node since then. */
    static Item waiting(String project, String name, long second) {
        return rejected(name, -second)
                .metadata("namespace: " + project + ", uid: " + name + second + ", creationTimestamp: " + ago(-second))
                .labels(MANAGED)
                .spec("nodeSelector: {" + KRAFTLET + "}, tolerations: [" + PROVIDER + "]");
    }

    static Item recovered(String project, String name) {
        return running(name, "host").metadata("namespace: " + project).labels(MANAGED);
    }

    static String manager(String name, long second, String fields) {
        return "{manager: " + name + ", time: " + ago(-second) + ", fieldsV1: {" + fields + "}}";
    }

    History at(long second, Object... cluster) {
        return at(second, snapshot(cluster));
    }

    History at(long second, Snapshot cluster) {
        Diagnosis.Outcome outcome = Diagnosis.DEFAULT.next(cluster, time(second), memory);
        memory = outcome.memory();
        report = outcome.report();
        HistoryRecorder.Step step = recorder.record(report, cluster);
        opened.addAll(step.opened());
        closed.addAll(step.closed());
        return step.history();
    }
}
