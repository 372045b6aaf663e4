package kraftlet.exporter.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.DumpReader;

/**
 * One exporter's diagnoses of a cluster that changes, and that always has the kraftlet k. Each is made twice, and must
 * come out the same: of objects that are all new, and of objects that are kept while they do not change, as a store's are.
 */
final class History {
    private Memory memory = Memory.EMPTY;
    private Memory memoryOfKept = Memory.EMPTY;
    private List<Pod> pods = List.of();
    private List<Instance> instances = List.of();

    /** Diagnoses these objects that many seconds before {@code NOW}. */
    Report at(long secondsAgo, Object... items) {
        return among(List.of(node("k").labels(KRAFTLET)), secondsAgo, items);
    }

    /** The same, with other nodes. */
    Report among(List<?> nodes, long secondsAgo, Object... items) {
        Instant time = NOW.minusSeconds(secondsAgo);
        String dump = yaml(Stream.concat(nodes.stream(), Stream.of(items)).toArray());
        Snapshot snapshot = DumpReader.read(new ByteArrayInputStream(dump.getBytes(UTF_8)), "dump")
                .snapshot(time);
        Diagnosis.Outcome outcome = Diagnosis.DEFAULT.next(snapshot, time, memory);
        memory = outcome.memory();
        Diagnosis.Outcome ofKept = Diagnosis.DEFAULT.next(kept(snapshot), time, memoryOfKept);
        memoryOfKept = ofKept.memory();
        assertThat(ofKept.report().census()).isEqualTo(outcome.report().census());
        assertThat(ofKept.report().findings()).isEqualTo(outcome.report().findings());
        return outcome.report();
    }

    private Snapshot kept(Snapshot snapshot) {
        Inventory read = snapshot.inventory();
        pods = kept(pods, read.pods());
        instances = kept(instances, read.instances());
        return new Snapshot(
                new Inventory(
                        read.nodes(),
                        pods,
                        read.namespaces(),
                        instances,
                        read.claims(),
                        read.volumes(),
                        read.storageClasses(),
                        read.unreadable(),
                        read.firstMissed(),
                        read.supplementary()),
                snapshot.sources(),
                snapshot.coverage());
    }

    private static <T> List<T> kept(List<T> earlier, List<T> present) {
        return Stream.concat(
                        earlier.stream().filter(present::contains),
                        present.stream().filter(one -> !earlier.contains(one)))
                .toList();
    }

    /**
     * Each finding as "cause fault seconds", with the seconds from its start to {@code NOW}. Those of the fault follow a
     * slash, where they differ.
     */
    List<String> findingsAt(long secondsAgo, Object... items) {
        return at(secondsAgo, items).findings().stream()
                .map(finding ->
                        finding.cause().label() + " " + finding.fault().label() + " " + finding.durationSeconds(NOW)
                                + (finding.faultSeconds(NOW) == finding.durationSeconds(NOW)
                                        ? ""
                                        : "/" + finding.faultSeconds(NOW)))
                .toList();
    }

    Map<Key, StartTracker.Start> starts() {
        return memory.starts.starts();
    }
}
