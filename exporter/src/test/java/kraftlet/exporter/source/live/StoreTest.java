package kraftlet.exporter.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.InventoryBuilder;
import kraftlet.exporter.source.kinds.Kinds;
import org.junit.jupiter.api.Test;

class StoreTest {
    private final Store store =
            new Store(Kinds.of(ApiResource.PODS), new Pool(), () -> new ObjectTable(ApiResource.PODS), NOW);

    private static Fields pod(String metadata, String spec) {
        byte[] json = ("{'metadata': {'name': 'p', 'namespace': 'apps', " + metadata + "}, 'spec': {" + spec + "}}")
                .replace('\'', '"')
                .getBytes(UTF_8);
        return Kinds.anyObject().readJson(json, 0, json.length);
    }

    @Test
    void anUpdateThatChangesNoKeptFieldIsNoChange() {
        store.update(pod("'resourceVersion': '1'", ""));
        long version = store.version();

        store.update(pod("'resourceVersion': '2', 'annotations': {'a': 'b'}", "'dnsPolicy': 'None'"));
        assertThat(store.version()).isEqualTo(version);

        store.update(pod("'resourceVersion': '3'", "'nodeName': 'a'"));
        assertThat(store.version()).isGreaterThan(version);
    }

    @Test
    void aPodThatDoesNotDecodeIsCountedAndNotTakenForMissing() {
        Key key = new Key("apps", "p");
        Instance instance = new Instance(
                key,
                Uid.NONE,
                null,
                new Instance.Spec("", true, List.of(), List.of(), "", "", "", ""),
                false,
                false,
                NOW,
                null,
                List.of(),
                List.of());
        Supplier<Set<Key>> missed = () -> new InventoryBuilder()
                .take(
                        Map.of(
                                ApiResource.PODS,
                                store.contents(),
                                ApiResource.INSTANCES,
                                new Contents(List.of(instance), Set.of())),
                        EnumSet.allOf(ApiResource.class),
                        NOW)
                .firstMissed()
                .keySet();

        store.update(pod("'labels': 7", ""));
        assertThat(store.health().undecodable()).isEqualTo(1);
        assertThat(missed.get()).isEmpty();

        store.delete(pod("'labels': 7", ""));
        assertThat(missed.get()).containsExactly(key);
    }

    @Test
    void anOutageWarnsOfItsStartAndOfARefusalButNotOfEachRetry() {
        List<String> warnings = new ArrayList<>();
        Logger log = Logger.getLogger(Store.class.getName());
        log.setFilter(entry -> !warnings.add(entry.getMessage()));
        try {
            IntStream.of(500, 503, 500, 401, 500, 401)
                    .forEach(status -> store.failed(ApiFailure.of(status, "", Duration.ZERO), NOW));
        } finally {
            log.setFilter(null);
        }

        assertThat(warnings).map(line -> line.substring(line.indexOf("HTTP"))).containsExactly("HTTP 500", "HTTP 401");
    }

    @Test
    void firstSightIsTakenOnlyFromLiveViewsAndThenKept() {
        store.update(pod("'uid': '1'", "'nodeName': 'gone'"));
        Map<ApiResource, Contents> contents = Map.of(ApiResource.PODS, store.contents());
        InventoryBuilder builder = new InventoryBuilder();

        assertThat(builder.take(contents, Set.of(ApiResource.PODS), NOW).firstMissed())
                .isEmpty();
        builder.take(contents, Set.of(ApiResource.PODS, ApiResource.NODES), NOW.plusSeconds(1));
        assertThat(builder.take(contents, Set.of(), NOW.plusSeconds(2)).firstMissed())
                .containsExactly(Map.entry(Key.of("gone"), NOW.plusSeconds(1)));
    }
}
