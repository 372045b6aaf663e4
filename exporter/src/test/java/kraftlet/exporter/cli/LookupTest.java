package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.fixtures.Shop;
import kraftlet.exporter.testkit.Http;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A customer is looked up by the names that they use, in one cluster or in many. */
class LookupTest {
    private static final String DEPLOYMENT = """
            {apiVersion: compute.datumapis.com/v1alpha, kind: WorkloadDeployment, metadata: {name: %1$s-dfw, namespace: ns-c3},
             spec: {workloadRef: {name: %1$s}}, status: {desiredReplicas: %2$d, replicas: %3$d, readyReplicas: %3$d}}""".replace("\n", "");

    @TempDir
    Path folder;

    private static Run explain(String args, Object... more) {
        return Run.onDump(yaml(Shop.with(more)), (Object[]) ("explain " + args).split(" ", -1));
    }

    private Run fleet(String args, String... more) throws IOException {
        Path east = Files.writeString(folder.resolve("east.yaml"), yaml(Shop.with()));
        Path west = Files.writeString(folder.resolve("west.yaml"), yaml(node("a"), running("fine", "a")));
        return Run.of(Stream.of(
                        Stream.of(("fleet " + args).split(" ", -1)),
                        Stream.of("--at", NOW, "--from-file", east, west),
                        Stream.of(more))
                .flatMap(words -> words)
                .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop                                      | 1 | shop: 3 of 5 running
            workload/shop                             | 1 | shop: 3 of 5 running
            workloads shop                            | 1 | shop: 3 of 5 running
            --workload shop                           | 1 | shop: 3 of 5 running
            harbor/shop                               | 1 | shop: 3 of 5 running
            ns-c3/shop                                | 1 | shop: 3 of 5 running
            shop --project harbor -n prod             | 1 | shop: 3 of 5 running
            harbor                                    | 1 | harbor: 4 of 6 running
            project/harbor                            | 1 | harbor: 4 of 6 running
            harbor/shop-dfw-4                         | 1 | ns-c3/shop-dfw-4 is stuck
            orchard                                   | 0 | orchard: 1 of 1 running
            blog                                      | 0 | blog: 1 of 1 running
            db-5                                      | 0 | ns-c3/db-5 is running
            ns-c3/db-5                                | 0 | ns-c3/db-5 is running
            harbor/db-5                               | 0 | ns-c3/db-5 is running
            prod/db-5                                 | 0 | ns-c3/db-5 is running
            instance/db-5                             | 0 | ns-c3/db-5 is running
            """)
    void anOwnersNameSaysWhatIsStuckAndWhatRuns(String args, int status, String summary) {
        assertThat(explain(args).assertStatus(status).out()).contains(summary);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shpo                            | workload shop?
            workload/Shop                   | workload shop?
            --project harbour               | project harbor?
            --project shop                  | workload shop?
            harbour/db-5                    | project harbor?
            harbor/db-6                     | instance ns-c3/db-5?
            ns-a1/db-5                      | instance ns-c3/db-5?
            --project harbor --workload shp | workload shop?
            """)
    void aNameThatNothingHasIsAnErrorThatOffersTheNearest(String args, String offered) {
        explain(args).assertRefused("did you mean " + offered);
        assertThat(explain(args + " -o json").assertStatus(2).json().at("/match/nearest"))
                .hasSize(1);
    }

    @Test
    void oneProjectIsNotOfferedTheNamesOfAnother() {
        Run run = explain("--project orchard --workload shop");

        run.assertRefused("nothing that matches workload 'shop' in project 'orchard'");
        assertThat(run.err()).doesNotContain("did you mean");
    }

    @Test
    void instancesThatWereNeverMadeAreWantedToo() {
        assertThat(explain("shop", DEPLOYMENT.formatted("shop", 8, 3)).out()).contains("shop: 3 of 8 running");
    }

    @Test
    void onAHubAWorkloadRunsAsItsDeploymentsSay() {
        assertThat(explain("remote", DEPLOYMENT.formatted("remote", 2, 2))
                        .assertStatus(0)
                        .out())
                .contains("remote: 2 of 2 running");
    }

    @Test
    void aPodOnALostNodeDoesNotRunWhateverItSays() {
        assertThat(explain("orphan", lostNode("gone", 3600), running("orphan", "gone"))
                        .out())
                .contains("apps/orphan is stuck");
    }

    @Test
    void ofTwoMeaningsTheOneThatIsStuckIsShownOrNamed() {
        assertThat(explain("shop", running("shop", "k")).assertStatus(1).out()).contains("shop: 3 of 5 running");
        assertThat(explain("shop", object("Namespace", "shop")).assertStatus(0).err())
                .contains("workload 'shop' is something else, with 2 stuck");
    }

    @Test
    void aFaultFilterNeverCallsWhatItHidesHealthy() {
        String fault = explain("shop -o json").json().at("/findings/0/fault").asString();
        String other = fault.equals("tenant") ? "platform" : "tenant";

        explain("shop --fault " + fault).assertStatus(1);
        assertThat(explain("shop --fault " + other).assertStatus(0).out())
                .contains("No finding matches the filter (2 outside", "3 of 5 running")
                .doesNotContain("Nothing is stuck");
        explain("--fault nobody").assertRefused("nobody");
        explain("--workload=").assertRefused("--workload is empty");
    }

    @Test
    void aFleetSaysWhereANameIsAndHowMuchOfItRuns() throws IOException {
        assertThat(fleet("--workload shop").assertStatus(1).out())
                .containsPattern("\neast +stuck +3 of 5 ")
                .doesNotContainPattern("\nwest +ok")
                .endsWith("shop: 3 of 5 running, in 1 of 2 clusters.\n");
        assertThat(fleet("--project orchard -o json")
                        .assertStatus(0)
                        .json()
                        .at("/total/running")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aFleetRefusesANameOnlyIfNoClusterCanHaveIt() throws IOException {
        fleet("--workload shpo").assertRefused("no cluster has workload 'shpo'; did you mean workload shop?");
        assertThat(fleet("--workload shpo", "missing.yaml").assertStatus(2).out())
                .contains("for 1 it is not known");
        fleet("--workload blog", "missing.yaml").assertStatus(2);
        fleet("--project harbor --size d1-standard-2").assertRefused("do not go with fit's options");
    }

    @Test
    void aNameThatTwoProjectsUseSaysSo() {
        Item other =
                instance("shop-0").metadata("namespace: ns-a1").labels("compute.datumapis.com/workload-name: shop");

        assertThat(explain("shop", other).out()).contains("shop: 3 of 6 running, in 2 projects");
        assertThat(explain("harbor/shop", other).out()).contains("shop: 3 of 5 running.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            q=workload/shop               | shop: 3 of 5 running
            q=instance/db-5               | ns-c3/db-5 is running
            project=harbor&state=STRANDED | project harbor, state stranded
            project=harbor&cause=foo      | ignored: cause &#39;foo&#39; is unknown.<
            """)
    void thePageTakesWhatAPersonWouldType(String query, String shown) {
        try (Application exporter =
                ServerOptionTest.exporter(snapshot(Shop.with())).start()) {
            assertThat(Http.body(Http.get(exporter.url() + "/?" + query))).contains(shown);
        }
    }

    @Test
    void aRuntimeWhoseUsableNodesAreTaintedSaysThat() {
        Item tainted = node("k").labels(KRAFTLET).spec("taints: [{key: maintenance, effect: NoSchedule}]");

        assertThat(Run.onDump(yaml(tainted, running("fine", "k")), "explain").out())
                .contains("has a taint on every usable node")
                .doesNotContain("no usable node");
    }

    @Test
    void aPodThatWasNotJudgedIsSaidToFitNoNode() {
        String values = IntStream.range(0, 40_000).mapToObj(i -> "v" + i).collect(Collectors.joining(", "));
        Item huge = rejected("huge")
                .spec(
                        "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: ["
                                + values + "]}]}]}}}");

        assertThat(explain("huge", huge).out()).contains("not judged").doesNotContain("fits");
    }
}
