package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.testkit.Http;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    private static final String CLUSTER = yaml(
            node("a"),
            lostNode("gone", 3600),
            rejected("huge-0").requests("cpu: 64").ownedBy("StatefulSet", "huge"),
            rejected("web-5d9c7-x")
                    .requests("memory: 1Ti")
                    .ownedBy("ReplicaSet", "web-5d9c7")
                    .labels("pod-template-hash: 5d9c7"),
            rejected("canary-x").requests("cpu: 64").ownedBy("Rollout", "canary"),
            running("orphan", "gone"),
            running("fine", "a"));

    @TempDir
    Path folder;

    private static Run explain(String dump, String args) {
        return Run.onDump(dump, (Object[]) ("explain " + args).strip().split(" ", -1));
    }

    private static String flood(int count, String requests) {
        return yaml(Stream.concat(
                        Stream.of(node("a")),
                        IntStream.range(0, count)
                                .mapToObj(i -> rejected("p-" + i).requests(requests.formatted(i))))
                .toArray());
    }

    @Test
    void aSecondDumpFromAShellPatternIsNotTakenForAName() throws IOException {
        Path first = Files.writeString(folder.resolve("a.yaml"), yaml(node("a"), running("fine", "a")));
        Path second = Files.writeString(folder.resolve("b.yaml"), CLUSTER);

        Run.of("explain", "--from-file", first, second).assertRefused("its own --from-file");
        Run.of("explain", "--from-file", first, second, second, second).assertRefused("its own --from-file");
    }

    @Test
    void leadsWithTheClusterAndItsProblems() {
        assertThat(Run.of("explain", "--demo").out())
                .startsWith(
                        "us-west-1-alice: 3 instances are stuck in 1 problem, the oldest for 4d.\nRead 5 nodes and 3 pods from the built-in demo")
                .containsOnlyOnce("Remedy");
    }

    @Test
    void aFloodIsOneProblemWithAFewMembersUntilAllAreAskedFor() {
        String dump = flood(300, "cpu: 64");
        String id = explain(dump, "-o json").json().at("/problems/0/id").asString();

        assertThat(explain(dump, "").out().lines())
                .hasSizeLessThan(40)
                .anyMatch(line -> line.contains("and 295 more; --problem " + id + " --all"));
        assertThat(explain(dump, "--problem " + id + " --all")
                        .out()
                        .lines()
                        .filter(line -> line.contains("Pod apps/p-")))
                .hasSize(300);
    }

    @Test
    void manyProblemsStayShortToo() {
        String dump = flood(100, "example.com/device-%d: 1");

        assertThat(explain(dump, "").out()).contains("100 problems", "90 more problems");
        assertThat(explain(dump, "").out().lines().filter(line -> line.startsWith("  Cause")))
                .hasSize(10);
        assertThat(explain(dump, "--all").out().lines().filter(line -> line.startsWith("  Cause")))
                .hasSize(100);
    }

    @ParameterizedTest
    @CsvSource({
        "pod/huge-0, huge",
        "po/huge-0 -n apps, huge",
        "pods huge-0 -A, huge",
        "huge-0, huge",
        "huge -n apps, huge",
        "sts/huge, huge",
        "deploy/web, web",
        "deployment.apps/web, web",
        "Deployment web --namespace=apps, web",
        "rollout/canary -n apps, canary",
        "node/gone, orphan",
        "gone, orphan",
        "apps/orphan, orphan",
        "pod/orphan -n elsewhere -A, orphan"
    })
    void takesKubectlsForms(String args, String found) {
        assertThat(explain(CLUSTER, args + " -o json").assertStatus(1).json().get("findings"))
                .map(finding -> finding.get("name").asString())
                .containsExactly(found);
    }

    @ParameterizedTest
    @CsvSource({"pod/fine", "fine", "node/a", "fine -n apps"})
    void whatExistsAndIsNotStuckExitsZero(String args) {
        assertThat(explain(CLUSTER, args).assertStatus(0).out())
                .contains("Nothing is stuck here (4 outside the filter)");
    }

    @ParameterizedTest
    @CsvSource({
        "pod/typo, pod 'typo'",
        "pod/huge, pod 'huge'",
        "deploy/huge, deployment 'huge'",
        "node/typo, node 'typo'",
        "-n typo, namespace 'typo'",
        "typo -A, 'typo'",
        "typo, 'typo'",
        "apps/typo, 'apps/typo'",
        "--project typo, project 'typo'",
        "pod/huge-0 -n other, in namespace 'other'",
        "--problem 0123, no problem '0123'",
        "--project=, --project is empty",
        "huge-0 fine, is not a kind",
        "pod huge-0 fine, one name at a time"
    })
    void aNameThatNothingHasIsAnError(String args, String cause) {
        explain(CLUSTER, args).assertRefused(cause);
    }

    @Test
    void aNamespaceWinsOverAKindAndOverAName() {
        String dump = yaml(
                node("a"),
                rejected("x"),
                rejected("pod"),
                "{kind: Pod, metadata: {name: x, namespace: pod}, spec: {nodeName: a, containers: [{name: c}]}, status: {phase: Running}}");

        explain(dump, "pod/x").assertStatus(0);
        explain(dump, "pod").assertStatus(0);
        explain(dump, "pod/x -n apps").assertStatus(1);
        explain(dump, "pod -A").assertStatus(1);
    }

    @Test
    void oneNameGetsAVerdictPerNode() {
        String dump = yaml(
                node("small"),
                node("tainted")
                        .status("allocatable: {cpu: 99, memory: 8Gi, pods: 9}")
                        .spec("taints: [{key: gpu, effect: NoSchedule}]"),
                rejected("p").requests("cpu: 64"));

        assertThat(explain(dump, "pod/p").out())
                .containsPattern("small +exceeds_node_size")
                .containsPattern("tainted +untolerated_taint");
    }

    @Test
    void aControllerWhosePodsAreInstancesIsFoundByItsName() {
        String dump = yaml(Stream.concat(
                        Stream.of(node("a")),
                        IntStream.range(0, 20)
                                .mapToObj(
                                        i -> rejected("vm-" + i).labels(MANAGED).ownedBy("StatefulSet", "vm")))
                .toArray());

        assertThat(explain(dump, "sts/vm").assertStatus(1).out())
                .contains("20 instances are stuck")
                .containsOnlyOnce("Remedy");
    }

    @Test
    void aDumpWithNoPodNeverReadsAsHealthy() {
        Run run = explain(yaml(node("a")), "").assertStatus(2);

        assertThat(run.out()).contains("no pod", "Read 1 node and 0 pods").doesNotContain("Nothing is stuck");
        assertThat(explain(yaml(node("a")), "-o json").assertStatus(2).err()).contains("no pod");
    }

    @ParameterizedTest
    @CsvSource({"lab.yaml, lab", "eu.west.1.json, eu.west.1", "lab.yaml.gz, lab", "lab, lab", "lab-1.2, lab-1.2"})
    void aDumpNamesItsCluster(String file, String cluster) throws IOException {
        Path dump = Files.writeString(folder.resolve(file), CLUSTER);

        assertThat(Run.of("explain", "--from-file", dump, "-o", "json").out())
                .contains("\"cluster\": \"" + cluster + "\"", "\"origin\": \"file\"");
        assertThat(Run.of("explain", "--from-file", dump, "--cluster.name", "prod")
                        .out())
                .startsWith("prod: ");
    }

    @Test
    void severalFilesAreOneCluster() throws IOException {
        Path nodes = Files.writeString(folder.resolve("nodes.yaml"), yaml(node("a")));
        Path pods = Files.writeString(
                folder.resolve("pods.yaml"), yaml(rejected("huge").requests("cpu: 64"), running("fine", "a")));

        assertThat(Stream.of(
                        Run.of("explain", "--from-file", nodes, "--from-file", pods),
                        Run.of("explain", "--from-file", folder)))
                .allSatisfy(run ->
                        assertThat(run.assertStatus(1).out()).contains("Read 1 node and 2 pods", "exceeds_node_size"));
    }

    @Test
    void twoClustersJoinedByMistakeGetAWarning() throws IOException {
        Path east = Files.writeString(
                folder.resolve("east.yaml"),
                yaml(object("Namespace", "kube-system").metadata("uid: east"), node("a"), running("p", "a")));
        Path west = Files.writeString(
                folder.resolve("west.yaml"),
                yaml(object("Namespace", "kube-system").metadata("uid: west"), node("b"), running("q", "b")));

        assertThat(Run.of("explain", "--from-file", east, "--from-file", west).err())
                .containsOnlyOnce("warning: the dump seems to join two clusters");
    }

    @ParameterizedTest
    @CsvSource({
        "mounted-secret-missing, Evidence +FailedMount \\(kubelet",
        "cloud-out-of-capacity, Autoscaler +failed: ",
        "kraftlet-agent-crash-loop, Caused by +DaemonSet unikraft-system/kraftlet"
    })
    void showsWhatTheClusterItselfSays(String incident, String line) {
        assertThat(Run.of(
                                "explain",
                                "--at",
                                NOW,
                                "--from-file",
                                SCENARIOS.resolveSibling("incidents/" + incident + ".yaml"))
                        .out())
                .containsPattern(line);
    }

    @Test
    void textHiddenInTagCharactersReachesNoTerminalLabelOrPage() {
        String tag = Character.toString(0xE0041);
        Object[] items = {node("a"), pod("job").spec("schedulerName: \"other" + tag + "\"")};

        try (Application exporter = ServerOptionTest.exporter(snapshot(items)).start()) {
            assertThat(List.of(
                            explain(yaml(items), "").out(),
                            Run.of("fleet", "--server", exporter.url()).out(),
                            Http.body(Http.get(exporter.url())),
                            Http.body(Http.get(exporter.url() + "/metrics"))))
                    .allSatisfy(text -> assertThat(text).contains("udb40").doesNotContain(tag));
        }
    }

    @Test
    void colourIsOnlyForATerminalThatWantsIt() {
        assertThat(Run.on(true, Map.of(), "", "explain", "--demo").out()).contains("\033[1;31m");
        assertThat(Stream.of(
                        Run.on(false, Map.of(), "", "explain", "--demo"),
                        Run.on(true, Map.of(), "", "explain", "--demo", "-o", "json"),
                        Run.on(true, Map.of("NO_COLOR", "1"), "", "explain", "--demo"),
                        Run.on(true, Map.of("NO_COLOR", "1"), "", "explain", "--help"),
                        Run.on(true, Map.of("TERM", "dumb"), "", "explain", "--demo")))
                .allSatisfy(run -> assertThat(run.out()).isNotEmpty().doesNotContain("\033"));
    }
}
