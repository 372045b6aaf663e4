package kraftlet.exporter.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;

import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.DumpReader;

/** One exporter's diagnoses of a cluster that changes, and that always has the kraftlet k. */
final class History {
    private Memory memory = Memory.EMPTY;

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
        return outcome.report();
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
}
