package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A long first list comes from the API server's cache, but only from one that is up to date. */
class FirstListIT {
    private static final int PODS = 1010;
    private static final Predicate<Call> FROM_CACHE = call -> call.param("resourceVersionMatch") != null;

    @AutoClose
    private static ControlPlane plane;

    private static Tenant tenant;

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(plane);

    @BeforeAll
    static void fill() {
        plane = ControlPlane.start();
        tenant = Tenant.with(plane, "kept");
        plane.api().create(Manifests.namespace("bulk"));
        IntStream.range(0, PODS).parallel().forEach(i -> plane.api().create(Manifests.pod("bulk", "p" + i)));
    }

    /** No watch is answered, so that what is shown is the list alone. */
    private List<String> listedWhen(Consumer<Call> cache) {
        proxy.inject(FROM_CACHE.or(Call::isWatch), call -> {
            if (!call.isWatch()) {
                cache.accept(call);
            }
        });
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitReady();
            assertThat(proxy.calls(FROM_CACHE)).map(Call::resource).containsExactly("pods");
            assertThat(observed.inventory().pods())
                    .filteredOn(pod -> pod.namespace().equals("bulk"))
                    .hasSize(PODS);
            return observed.inventory().pods().stream().map(Pod::name).toList();
        }
    }

    private int podsAt(String version) {
        return plane.api()
                .get("/api/v1/pods?resourceVersion=" + version)
                .get("items")
                .size();
    }

    private String version() {
        return plane.api()
                .get("/api/v1/pods?limit=1")
                .at("/metadata/resourceVersion")
                .asString();
    }

    @Test
    void aCacheThatIsUpToDateGivesTheWholeListAtOnce() {
        int stored = podsAt("");
        Wait.patiently().until(() -> podsAt("0") == stored);

        assertThat(listedWhen(Call::forward)).contains("kept");
        assertThat(proxy.calls(call -> call.resource().equals("pods") && call.isList()))
                .map(call -> call.param("limit"))
                .containsExactly("500", null);
    }

    @Test
    void aServerThatWouldBuildTheWholeListInMemoryIsAskedForPages() {
        proxy.inject(
                call -> call.path().equals("/version"), call -> call.answer("{\"gitVersion\": \"v1.32.9-eks-1\"}"));
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitReady();
            assertThat(proxy.calls(call -> call.resource().equals("pods") && call.isList()))
                    .map(call -> call.param("limit"))
                    .containsExactly("500", "500", "500");
        }
    }

    @Test
    void aCacheThatIsBehindIsNotShown() {
        String before = version();
        tenant.add("late");

        assertThat(listedWhen(call -> call.withParam("resourceVersionMatch", "Exact")
                        .withParam("resourceVersion", before)
                        .forward()))
                .contains("late");
    }

    @Test
    void aCacheThatRefusesCostsOnlyTime() {
        assertThat(listedWhen(call -> call.refuse(504))).contains("kept");
    }
}
