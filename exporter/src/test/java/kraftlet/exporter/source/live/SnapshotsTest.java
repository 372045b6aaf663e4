package kraftlet.exporter.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.Kinds;
import kraftlet.exporter.testkit.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotsTest {
    private final Pool pool = new Pool();
    private final Store events = new Store(
            Kinds.of(Resource.EVENTS), pool, () -> new EventTable(EventTable.BUDGET_BYTES, event -> true), NOW);

    private Store holding(Resource resource, String fields) {
        Store store = new Store(Kinds.of(resource), pool, ObjectTable::new, NOW);
        update(store, "{metadata: {namespace: apps, name: web, uid: present}, " + fields + "}");
        return store;
    }

    private static void update(Store store, String yaml) {
        byte[] json = Json.yaml(yaml).toString().getBytes(UTF_8);
        store.update(store.kind().schema().readJson(json, 0, json.length));
    }

    private void record(Resource about, String uid, int count) {
        update(events, """
                metadata: {namespace: apps, name: event-%2$s}
                involvedObject: {kind: %1$s, namespace: apps, name: web, uid: %2$s}
                type: Warning
                reason: Failed
                count: %3$d
                """.formatted(about.kind(), uid, count));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "PODS | status: {phase: Running, containerStatuses: [{name: a, state: {running: {}}}]} | false",
                "PODS | status: {phase: Succeeded} | false",
                "PODS | status: {phase: Pending} | true",
                "PODS | status: {phase: Failed} | true",
                "PODS | status: {phase: Running, containerStatuses: [{name: a, state: {waiting: {}}}]} | true",
                "PODS | status: {phase: Running, containerStatuses: [{name: a, restartCount: 3, state: {running: {}}}]} | true",
                "INSTANCES | status: {conditions: [{type: Ready, status: 'True'}]} | false",
                "INSTANCES | status: {} | true",
                "CLAIMS | status: {phase: Pending} | true",
                "JOBS | spec: {parallelism: 1}, status: {active: 1} | false",
                "STATEFUL_SETS | spec: {replicas: 2}, status: {replicas: 2, updatedReplicas: 2} | false",
                "STATEFUL_SETS | spec: {replicas: 2}, status: {replicas: 1, updatedReplicas: 1} | true"
            })
    void onlyAnEventAboutAnUnhealthyObjectCostsADiagnosis(Resource resource, String fields, boolean unhealthy) {
        Snapshots snapshots = new Snapshots(List.of(holding(resource, fields), events));
        Inventory before = snapshots.take(NOW).inventory();

        record(resource, "present", 1);
        Inventory after = snapshots.take(NOW).inventory();

        assertThat(events.contents().objects()).hasSize(1);
        assertThat(after.events()).hasSize(unhealthy ? 1 : 0);
        if (!unhealthy) {
            assertThat(after).isSameAs(before);
        }
    }

    @Test
    void norDoesOneAboutAnEarlierPodOfTheSameName() {
        Snapshots snapshots = new Snapshots(List.of(holding(Resource.PODS, "status: {phase: Pending}"), events));
        record(Resource.PODS, "present", 1);
        Inventory before = snapshots.take(NOW).inventory();

        record(Resource.PODS, "earlier", 1);
        assertThat(snapshots.take(NOW).inventory()).isSameAs(before);

        record(Resource.PODS, "present", 2);
        assertThat(snapshots.take(NOW).inventory().events()).singleElement().matches(event -> event.count() == 2);
    }
}
