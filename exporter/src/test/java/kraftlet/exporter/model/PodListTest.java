package kraftlet.exporter.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PodListTest {
    @Test
    void whatAStoreDoesIsTheLeastChange() {
        List<String> before = List.of("a", "b", "c", "d");
        ListChanges<String> changes = new ListChanges<>(before, List.of(before.get(1), before.get(3), "e"));

        assertThat(changes.removed()).containsExactly("a", "c");
        assertThat(changes.added()).isEqualTo(List.of("e"));
        assertThat(changes.carry(new int[] {1, 2, 3, 4}, new int[3])).containsExactly(2, 4, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void afterAnyChangesEachPositionDescribesItsPod(int seed) {
        Random random = new Random(seed);
        List<Pod> supply = IntStream.range(0, 60).mapToObj(i -> pod(i, random)).toList();
        List<Pod> pods = new ArrayList<>();
        PodList list = PodList.EMPTY;

        for (int round = 0; round < 200; round++) {
            int odds = 1 + random.nextInt(12);
            pods.removeIf(pod -> random.nextInt(odds) == 0);
            random.ints(random.nextInt(8), 0, supply.size()).forEach(i -> pods.add(supply.get(i)));
            if (random.nextInt(10) == 0) {
                Collections.shuffle(pods, random);
            }
            list = list.next(pods);

            assertThat(list).isEqualTo(pods);
            for (int i = 0; i < pods.size(); i++) {
                Pod pod = pods.get(i);
                assertThat(List.of(list.namespace(i), list.nodeName(i), list.labels(i), list.constraints(i)))
                        .isEqualTo(List.of(pod.namespace(), pod.nodeName(), pod.labels(), pod.constraints()));
                assertThat(List.of(list.isFinished(i), list.isSettled(i), list.isDaemon(i), list.isReplica(i)))
                        .isEqualTo(List.of(pod.isFinished(), pod.isSettled(), pod.isDaemon(), pod.isReplica()));
            }
        }
    }

    private static Pod pod(int number, Random random) {
        String json = """
                {"kind": "Pod", "apiVersion": "v1",
                 "metadata": {"name": "p%d", "namespace": "n%<d", "labels": {"app": "a%<d"},
                              "ownerReferences": [{"kind": "%s", "name": "o", "controller": true}]},
                 "spec": {"nodeName": "%s", "schedulerName": "s%1$d"}, "status": {"phase": "%s"}}""".formatted(
                        number,
                        List.of("DaemonSet", "Job", "Instance").get(random.nextInt(3)),
                        random.nextInt(4) == 0 ? "" : "node-" + number,
                        List.of("Pending", "Running", "Failed").get(random.nextInt(3)));
        byte[] bytes = json.getBytes(UTF_8);
        KindReader kind = Kinds.of(ApiResource.PODS);
        Fields fields = kind.schema().readJson(bytes, 0, bytes.length);
        return (Pod) kind.decode(kind.key(fields), fields, new Pool());
    }
}
