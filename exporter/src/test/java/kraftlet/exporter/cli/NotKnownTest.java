package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.SourceHealth.State;
import kraftlet.exporter.testkit.Http;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Not knowing never looks like health, in any output. */
class NotKnownTest {
    private static final Item KRAFTLET_NODE = node("k").labels(KRAFTLET);
    private static final Item FINE = running("fine", "k");
    private static final Snapshot HEALTHY = snapshot(KRAFTLET_NODE, FINE);

    private static final Key BROKEN = new Key("other", "broken");

    /** The same cluster, in which one more object exists and does not decode. */
    private static Snapshot undecodable(Snapshot cluster, ApiResource resource, Key key) {
        Inventory seen = cluster.inventory();
        return new Snapshot(
                new Inventory(
                        seen.nodes(),
                        seen.pods(),
                        seen.namespaces(),
                        seen.instances(),
                        seen.claims(),
                        seen.volumes(),
                        seen.storageClasses(),
                        Map.of(resource, Set.of(key)),
                        seen.firstMissed(),
                        seen.supplementary()),
                cluster.sources(),
                cluster.coverage());
    }

    static Stream<Arguments> blindSpots() {
        return Stream.of(
                Arguments.of(
                        "Instances are forbidden",
                        degraded(HEALTHY, ApiResource.INSTANCES, State.FORBIDDEN, false, NOW)),
                Arguments.of("Pod other/broken does not decode", undecodable(HEALTHY, ApiResource.PODS, BROKEN)),
                Arguments.of(
                        "Instance apps/vm does not decode",
                        undecodable(HEALTHY, ApiResource.INSTANCES, new Key("apps", "vm"))),
                Arguments.of("Node odd does not decode", undecodable(HEALTHY, ApiResource.NODES, Key.of("odd"))),
                Arguments.of(
                        "It lacks something",
                        covering(new Coverage("It covers little.", List.of("It lacks something."), List.of()))));
    }

    private static Snapshot covering(Coverage coverage) {
        return new Snapshot(HEALTHY.inventory(), HEALTHY.sources(), coverage);
    }

    private static String page(Application exporter, String query) {
        return Http.body(Http.get(exporter.url() + "/" + query));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("blindSpots")
    void everyOutputSaysWhatItCannotSee(String why, Snapshot cluster) {
        try (Application exporter = ServerOptionTest.exporter(cluster).start()) {
            String url = exporter.url();
            assertThat(Run.of("explain", "--server", url).assertStatus(2).out())
                    .contains("is not known", why)
                    .doesNotContain("Nothing is stuck");
            assertThat(Run.of("explain", "--server", url, "-o", "json")
                            .json()
                            .get("known")
                            .asBoolean())
                    .isFalse();
            assertThat(Run.of("history", "--server", url).assertStatus(2).out()).contains(why);
            Run.of("explain", "typo", "-A", "--server", url).assertRefused("is not known");
            assertThat(Run.of("fleet", "--server", url).assertStatus(2).out()).containsPattern("lab +unknown .*" + why);
            assertThat(Run.of("fleet", "--server", url, "--size", "d1-standard-2")
                            .assertStatus(2)
                            .out())
                    .doesNotContain(" yes ");
            assertThat(page(exporter, ""))
                    .contains("<title>lab: unknown", why)
                    .doesNotContain("Nothing is stuck", "class=\"good\"");
            assertThat(page(exporter, "?name=typo"))
                    .contains("<title>typo: not known")
                    .doesNotContain("nothing of that name");
        }
    }

    @Test
    void aClusterThatHasNoSuchResourceIsKnown() {
        try (Application exporter = ServerOptionTest.exporter(
                        degraded(HEALTHY, ApiResource.INSTANCES, State.ABSENT, false, NOW))
                .start()) {
            assertThat(Run.of("explain", "--server", exporter.url(), "-o", "json")
                            .assertStatus(0)
                            .json()
                            .get("known")
                            .asBoolean())
                    .isTrue();
            assertThat(page(exporter, "")).contains("<title>lab: healthy");
        }
    }

    @Test
    void anObjectThatDoesNotDecodeCloudsOnlyItsOwnNamespace() {
        try (Application exporter = ServerOptionTest.exporter(undecodable(HEALTHY, ApiResource.PODS, BROKEN))
                .start()) {
            Run.of("explain", "apps/fine", "--server", exporter.url()).assertStatus(0);
            assertThat(Run.of("explain", "other/broken", "--server", exporter.url())
                            .assertStatus(2)
                            .out())
                    .contains("other/broken does not decode");
        }
    }

    @Test
    void findingsDoNotHideThatMoreMayBeStuck() {
        Snapshot cluster =
                undecodable(snapshot(node("k"), rejected("huge").requests("cpu: 64")), ApiResource.PODS, BROKEN);
        try (Application exporter = ServerOptionTest.exporter(cluster).start()) {
            assertThat(Run.of("explain", "--server", exporter.url())
                            .assertStatus(1)
                            .out())
                    .contains("Not known: Pod other/broken");
            assertThat(Run.of("fleet", "--server", exporter.url())
                            .assertStatus(1)
                            .out())
                    .contains("More may be stuck");
            assertThat(page(exporter, "")).contains(", rest unknown");
        }
    }

    @Test
    void everyAnswerFromADumpSaysWhatItCovers() {
        String summary = "The dump covers one node.";
        try (Application exporter = ServerOptionTest.exporter(covering(new Coverage(summary, List.of(), List.of())))
                .start()) {
            for (String command : List.of(
                    "explain",
                    "explain fine",
                    "explain typo",
                    "explain -o json",
                    "fleet",
                    "fleet -o json",
                    "fleet --project typo",
                    "history",
                    "history -o json",
                    "fleet --size d1-standard-2")) {
                Run run = Run.of((Object[]) (command + " --server " + exporter.url()).split(" ", -1));
                assertThat(run.out() + run.err()).as(command).contains(summary);
            }
            assertThat(Stream.of("", "?name=fine", "api/v1/runtimes").map(path -> page(exporter, path)))
                    .allMatch(body -> body.contains(summary));
        }
    }

    @Test
    void anApiServerThatDoesNotAnswerIsNamedInPlaceOfItsResources() {
        Map<ApiResource, SourceHealth> sources = new EnumMap<>(ApiResource.class);
        HEALTHY.sources()
                .keySet()
                .forEach(resource -> sources.put(
                        resource,
                        new SourceHealth(State.STALE, true, NOW.minusSeconds(40), NOW, 0, "Connection refused", true)));
        try (Application exporter = ServerOptionTest.exporter(
                        new Snapshot(HEALTHY.inventory(), sources, Coverage.WHOLE))
                .start()) {
            assertThat(List.of(
                            page(exporter, ""),
                            Run.of("explain", "--server", exporter.url())
                                    .assertStatus(2)
                                    .out(),
                            Run.of("fleet", "--server", exporter.url())
                                    .assertStatus(2)
                                    .out()))
                    .allSatisfy(text -> assertThat(text)
                            .containsOnlyOnce("cannot reach the API server: Connection refused; last confirmed 40s ago")
                            .doesNotContain("nodes, pods"));
        }
    }

    @Test
    void freshDataIsAsOfItsLastConfirmationToo() {
        try (Application exporter = ServerOptionTest.exporter(
                        degraded(HEALTHY, ApiResource.PODS, State.LIVE, true, NOW.minusSeconds(15)))
                .start()) {
            assertThat(page(exporter, "")).contains("id=\"as-of\" datetime=\"" + NOW.minusSeconds(15));
        }
    }
}
