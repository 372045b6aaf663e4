package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.BACKING_OFF;
import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.creating;
import static kraftlet.exporter.diagnosis.Statuses.ownedBy;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.restarts;
import static kraftlet.exporter.diagnosis.Statuses.runningFor;
import static kraftlet.exporter.diagnosis.Statuses.uid;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WitnessesTest {
    private static final String LOOPING = BACKING_OFF + restarts(12, 130, 129);
    private static final String REGISTRY_DOWN = "state: {waiting: {reason: ErrImagePull, message: '502 Bad Gateway'}}";
    private static final List<Item> NODES = List.of(node("a"), node("b"));

    private static Item replica(String namespace, String name, String node, String state) {
        return ownedBy(podIn(state.contains("Pull") ? "Pending" : "Running", name, 3600, state), "ReplicaSet", "web")
                .metadata("namespace: " + namespace)
                .spec("nodeName: " + node + ", containers: [{name: app, image: r.example/app}]");
    }

    /** In each of these namespaces, one replica fails on node a and its twin runs on node b. */
    private static List<Item> failingBesideTwins(String state, String... namespaces) {
        return Stream.of(namespaces)
                .flatMap(namespace -> Stream.of(
                        replica(namespace, "bad", "a", state), replica(namespace, "good", "b", runningFor(3600))))
                .collect(Collectors.toList());
    }

    private static List<Finding> findings(List<Item> pods) {
        return new History().among(NODES, 0, pods.toArray()).findings();
    }

    @Test
    void aNodeOnWhichTwoProjectsFailBesideRunningTwinsIsTheCulprit() {
        assertThat(findings(failingBesideTwins(LOOPING, "one", "two")))
                .hasSize(2)
                .allSatisfy(finding -> {
                    assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
                    assertThat(finding.words().detail()).isEqualTo("a");
                    assertThat(finding.grounds().causedBy()).isEqualTo(ObjectRef.node("a"));
                    assertThat(List.of(
                                    finding.replicas().wanted(),
                                    finding.replicas().ready()))
                            .containsExactly(2, 1);
                });
        assertThat(findings(failingBesideTwins(LOOPING, "one")))
                .map(Finding::fault)
                .containsExactly(Fault.TENANT);
    }

    @ParameterizedTest
    @CsvSource({"3000, PLATFORM", "100, TENANT"})
    void aTwinThatHasRestartedIsAWitnessOnceItHasRunSoundly(int ran, Fault fault) {
        List<Item> pods = Stream.of("one", "two")
                .flatMap(namespace -> Stream.of(
                        replica(namespace, "bad", "a", LOOPING),
                        replica(namespace, "good", "b", runningFor(ran) + restarts(1, 3500, ran))))
                .toList();

        assertThat(findings(pods)).map(Finding::fault).containsExactly(fault, fault);
    }

    @Test
    void theOldPodsOfARolloutAreNoTwins() {
        List<Item> pods = Stream.of("one", "two")
                .flatMap(namespace -> Stream.of(
                        replica(namespace, "bad", "a", LOOPING),
                        ownedBy(replica(namespace, "good", "b", runningFor(3600)), "ReplicaSet", "old")))
                .toList();

        assertThat(findings(pods)).map(Finding::fault).containsExactly(Fault.TENANT, Fault.TENANT);
    }

    @Test
    void aLimitThatIsExceededStaysTheOwnersWhateverItsTwinsDo() {
        List<Item> pods =
                failingBesideTwins(LOOPING.replace("exitCode: 1", "exitCode: 137, reason: OOMKilled"), "one", "two");
        assertThat(findings(pods))
                .map(Finding::fault)
                .as("with no limit, the node ran out")
                .containsExactly(Fault.PLATFORM, Fault.PLATFORM);

        pods.forEach(
                pod -> pod.spec("containers: [{name: app, image: r.example/app, resources: {limits: {memory: 1Gi}}}]"));
        assertThat(findings(pods)).map(Finding::fault).containsExactly(Fault.TENANT, Fault.TENANT);
    }

    @ParameterizedTest
    @CsvSource({"139, PLATFORM", "1, TENANT"})
    void anotherProjectsPodIsATwinOnlyOfAProgramThatIsDamaged(int exitCode, Fault fault) {
        String state = LOOPING.replace("exitCode: 1", "exitCode: " + exitCode);

        assertThat(findings(List.of(
                        replica("one", "bad", "a", state),
                        replica("two", "bad", "a", state),
                        replica("three", "good", "b", runningFor(3600)))))
                .map(Finding::fault)
                .containsExactly(fault, fault);
    }

    @Test
    void aPullThatHasOnlyJustBegunAccusesNoRegistry() {
        Item starting = creating("new", 5).spec("nodeName: b, containers: [{name: app, image: r.example/app}]");
        String pulling =
                warning(uid("new", 5), "Pulling", "Pulling image", 1, 3).replace("Warning", "Normal");

        assertThat(new History()
                        .among(NODES, 0, replica("one", "bad", "a", REGISTRY_DOWN), starting, pulling)
                        .findings())
                .map(Finding::fault)
                .containsExactly(Fault.UNKNOWN);
    }

    @Test
    void aNodeThatReachesNeitherOfTwoRegistriesIsTheCulprit() {
        List<Item> pods = failingBesideTwins(REGISTRY_DOWN, "one", "two");
        pods.subList(0, 2).forEach(pod -> pod.spec("containers: [{name: app, image: other.example/app}]"));

        assertThat(findings(pods))
                .extracting(Finding::fault, finding -> finding.words().detail())
                .containsOnly(tuple(Fault.PLATFORM, "a"));
    }

    @ParameterizedTest
    @CsvSource({"r.example, PLATFORM", "other.example, UNKNOWN"})
    void instancesWithoutPodsNameTheirRegistryInTheirConditions(String second, Fault fault) {
        Report report =
                new History().at(0, unavailable("one", "r.example"), unavailable("two", second), up("other", 3000));

        assertThat(report.findings()).map(Finding::fault).containsExactly(fault, fault);
    }

    private static Item unavailable(String namespace, String registry) {
        return instance("i")
                .metadata("namespace: " + namespace)
                .spec("runtime: {class: unikernel, sandbox: {}}")
                .status("conditions: [{type: Ready, status: 'False', reason: ImageUnavailable, message: 'pull "
                        + registry + "/app:1: 502 Bad Gateway'}]");
    }

    @Test
    void aRuntimeClassUnderWhichNothingRunsIsTheCulprit() {
        List<Item> pods = Stream.of("one", "two")
                .flatMap(namespace -> Stream.of(
                        replica(namespace, "x", "a", LOOPING).spec("runtimeClassName: kata"),
                        replica(namespace, "y", "b", LOOPING).spec("runtimeClassName: kata"),
                        ownedBy(replica(namespace, "good", "b", runningFor(3600)), "ReplicaSet", "plain")))
                .toList();

        assertThat(findings(pods))
                .extracting(Finding::fault, finding -> finding.words().detail())
                .containsOnly(tuple(Fault.PLATFORM, "kata"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"401 Unauthorized", "repository does not exist or may require authorization"})
    void aNodeThatIsDeniedWhatOthersPullIsThePlatforms(String error) {
        String denied = REGISTRY_DOWN.replace("502 Bad Gateway", error);
        assertThat(findings(failingBesideTwins(denied, "one", "two")))
                .extracting(Finding::cause, Finding::fault)
                .containsOnly(tuple(Cause.IMAGE_PULL_BLOCKED, Fault.PLATFORM));
        assertThat(findings(List.of(
                        replica("one", "bad", "a", denied),
                        born(replica("one", "good", "b", runningFor(9000)), "good", 9000))))
                .map(Finding::fault)
                .containsExactly(Fault.TENANT);
    }

    @Test
    void aFaultOutlastsItsWitness() {
        for (String state : List.of(LOOPING, REGISTRY_DOWN)) {
            History history = new History();
            history.among(NODES, 10, failingBesideTwins(state, "one", "two").toArray());

            assertThat(history.among(NODES, 0, replica("one", "bad", "a", state))
                            .findings())
                    .map(Finding::fault)
                    .containsExactly(Fault.PLATFORM);
        }
    }

    /** Counted in bytes allocated, which unlike time does not depend on the machine. */
    @Test
    void witnessesCostNoMoreThanLinearWork() {
        long warmedUp = Math.min(allocatedFor(200), allocatedFor(200));

        assertThat(allocatedFor(2000)).isLessThan(13 * warmedUp);
    }

    private static long allocatedFor(int projects) {
        String[] namespaces =
                IntStream.range(0, projects).mapToObj(i -> "n" + i).toArray(String[]::new);
        Snapshot snapshot = snapshot(Stream.concat(NODES.stream(), failingBesideTwins(LOOPING, namespaces).stream())
                .toArray());
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        Report report = Diagnosis.DEFAULT.report(snapshot, NOW);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        assertThat(report.findings()).hasSize(projects).allMatch(finding -> finding.fault() == Fault.PLATFORM);
        return allocated;
    }
}
