package kraftlet.exporter.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.Kinds;
import kraftlet.exporter.testkit.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotsTest {
    private final Pool pool = new Pool();
    private final Store events = new Store(
            Kinds.of(ApiResource.EVENTS), pool, () -> new EventTable(EventTable.BUDGET_BYTES, event -> true), NOW);

    private Store holding(ApiResource resource, String fields) {
        Store store = new Store(Kinds.of(resource), pool, () -> new ObjectTable(resource), NOW);
        update(store, "{metadata: {namespace: apps, name: web, uid: present}, " + fields + "}");
        return store;
    }

    private static void update(Store store, String yaml) {
        store.update(fields(store, yaml));
    }

    private static Fields fields(Store store, String yaml) {
        byte[] json = Json.yaml(yaml).toString().getBytes(UTF_8);
        return store.kind().schema().readJson(json, 0, json.length);
    }

    private void record(ApiResource about, String uid, int count) {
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
    void onlyAnEventAboutAnUnhealthyObjectCostsADiagnosis(ApiResource resource, String fields, boolean unhealthy) {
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
        Snapshots snapshots = new Snapshots(List.of(holding(ApiResource.PODS, "status: {phase: Pending}"), events));
        record(ApiResource.PODS, "present", 1);
        Inventory before = snapshots.take(NOW).inventory();

        record(ApiResource.PODS, "earlier", 1);
        assertThat(snapshots.take(NOW).inventory()).isSameAs(before);

        record(ApiResource.PODS, "present", 2);
        assertThat(snapshots.take(NOW).inventory().events()).singleElement().matches(event -> event.count() == 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void afterAnyChangesTheEventsAreThoseOfThePendingPods(int seed) {
        Random random = new Random(seed);
        Store pods = holding(ApiResource.PODS, "status: {phase: Running}");
        Snapshots snapshots = new Snapshots(List.of(pods, events));
        int shown = 0;

        for (int step = 0; step < 600; step++) {
            String pod = "namespace: apps, name: p%d, uid: u%<d-%d".formatted(random.nextInt(5), random.nextInt(2));
            String event = "metadata: {namespace: apps, name: e%d}".formatted(random.nextInt(15));
            switch (random.nextInt(7)) {
                case 0, 1 -> update(pods, "{metadata: {" + pod + "}, status: {phase: Pending}}");
                case 2 -> update(pods, "{metadata: {" + pod + "}, status: {phase: Succeeded}}");
                case 3 -> pods.delete(fields(pods, "{metadata: {" + pod + "}}"));
                case 4 -> events.delete(fields(events, "{" + event + "}"));
                default ->
                    update(events, "{%s, involvedObject: {kind: Pod, %s}, reason: Failed}".formatted(event, pod));
            }
            if (random.nextInt(3) == 0) {
                Inventory inventory = snapshots.take(NOW).inventory();
                List<ObjectId> pending = inventory.pods().stream()
                        .filter(one -> one.phase() == Pod.Phase.PENDING)
                        .map(one -> new ObjectId("Pod", one.key(), one.uid()))
                        .toList();
                assertThat(inventory.events())
                        .containsExactlyInAnyOrderElementsOf(events.contents().objects().stream()
                                .map(Event.class::cast)
                                .filter(one -> pending.contains(one.about()))
                                .toList());
                shown += inventory.events().size();
            }
        }
        assertThat(shown).isGreaterThan(100);
    }
}
