package kraftlet.exporter.diagnosis.rules.waiting;

import static kraftlet.exporter.diagnosis.rules.waiting.Cases.text;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.lostNode;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.questions.FitAnswer;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.questions.Outcome;
import kraftlet.exporter.questions.Questions;
import kraftlet.exporter.questions.Scenario;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstancesWithoutNodeTest {
    private static final Item KRAFTLET_NODE = node("k").labels(KRAFTLET);
    private static final String CRASHING = "phase: Running, containerStatuses: [{name: app, restartCount: 9,"
            + " state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 2}}}]";

    private static Item agent(String host) {
        return bound("agent-" + host, host)
                .metadata("namespace: unikraft-system")
                .ownedBy("DaemonSet", "kraftlet");
    }

    private static Item asking(String resources) {
        return rejected("i").labels(MANAGED).requests(resources).spec("nodeSelector: {" + KRAFTLET + "}");
    }

    private static Finding ofInstance(Object... items) {
        return judge(items).findings().stream()
                .filter(finding -> finding.tenancy() != null)
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            QuotaGranted        | False   | QuotaExceeded        | QUOTA_EXCEEDED    | TENANT   | Quota
            QuotaGranted        | Unknown | QuotaExceeded        | QUOTA_EXCEEDED    | TENANT   | Quota
            QuotaGranted        | False   | ValidationFailed     | SCHEDULING_GATED  | TENANT   | Quota
            QuotaGranted        | Unknown | QuotaNoBudget        | SCHEDULING_GATED  | PLATFORM | Quota
            QuotaGranted        | False   | QuotaProjectNotFound | SCHEDULING_GATED  | PLATFORM | Quota
            QuotaGranted        | False   | LedgerMissing        | SCHEDULING_GATED  | PLATFORM | Quota
            QuotaGranted        | False   | PendingEvaluation    | SCHEDULING_GATED  | PLATFORM | Network
            ReferencedDataReady | False   | SourceTooLarge       | MISSING_REFERENCE | TENANT   | ReferencedData
            ReferencedDataReady | Unknown | SourceNotFound       | MISSING_REFERENCE | TENANT   | ReferencedData
            ReferencedDataReady | False   | SourceUnauthorized   | MISSING_REFERENCE | PLATFORM | ReferencedData
            ReferencedDataReady | False   | Resolving            | SCHEDULING_GATED  | PLATFORM | Network
            """)
    void theFailingConditionNamesTheGateAndTheFault(
            String type, String status, String reason, Cause cause, Fault fault, String detail) {
        Finding finding = only(
                KRAFTLET_NODE,
                instance("i")
                        .spec("controller: {schedulingGates: [{name: Network}, {name: ReferencedData}, {name: Quota}]}")
                        .status("conditions: [{type: %s, status: '%s', reason: %s}]".formatted(type, status, reason)));

        assertThat(finding)
                .extracting(Finding::cause, Finding::fault, one -> one.words().detail())
                .containsExactly(cause, fault, detail);
        assertThat(finding.words().explanation()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpu: 64              | cpu: 4, memory: 8Gi, pods: 9    | TENANT
            cpu: 64              | memory: 8Gi, pods: 9            | PLATFORM
            cpu: 1, memory: 2Gi  | cpu: 4, memory: 1Gi, pods: 9    | PLATFORM
            cpu: 1, memory: 3Gi  | cpu: 4, memory: 1Gi, pods: 9    | TENANT
            example.com/gpu: 1   | cpu: 4, memory: 8Gi, pods: 9    | PLATFORM
            example.com/gpu: 9   | example.com/gpu: 2, pods: 9     | TENANT
            """)
    void tooLargeIsTheOwnersFaultUnlessThePlatformFallsShort(String asked, String allocatable, Fault fault) {
        assertThat(only(node("k").labels(KRAFTLET).status("allocatable: {" + allocatable + "}"), asking(asked)))
                .extracting(Finding::cause, Finding::fault)
                .containsExactly(Cause.EXCEEDS_NODE_SIZE, fault);
    }

    @Test
    void aMissingRuntimePointsAtItsFailingAgent() {
        Finding finding = ofInstance(
                node("h1"),
                node("h2"),
                agent("h1").status(CRASHING),
                agent("h2").status(CRASHING),
                instance("i"));

        assertThat(finding.cause()).isEqualTo(Cause.RUNTIME_MISSING);
        assertThat(text(finding))
                .contains("unikraft-system/kraftlet", "h1", "exit code 2", "1 more host")
                .doesNotContain("Add a node");
        assertThat(finding.grounds().causedBy())
                .isEqualTo(new ObjectRef("DaemonSet", new Key("unikraft-system", "kraftlet")));
    }

    @Test
    void aHostThatIsDownComesBeforeItsAgent() {
        Item down = lostNode("kraftlet-h1", 900)
                .labels(KRAFTLET)
                .spec("taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]");

        for (Finding finding : List.of(
                ofInstance(lostNode("h1", 900), agent("h1").status(CRASHING), instance("i")),
                ofInstance(lostNode("h1", 900), down, asking("cpu: 1")))) {
            assertThat(text(finding)).contains("host h1 is not Ready");
            assertThat(finding.grounds().causedBy()).isEqualTo(new ObjectRef("Node", Key.of("h1")));
        }
    }

    @Test
    void anAgentThatRunsIsNotBlamed() {
        Finding finding = only(node("h1"), agent("h1").status("phase: Running"), instance("i"));

        assertThat(finding.grounds().causedBy()).isNull();
        assertThat(text(finding)).doesNotContain("agent");
    }

    @Test
    void anAgentThatHasLeftTheHostIsNamedOnlyIfItsPodsAreInView() {
        Function<Integer, String> withPods = count -> text(only(
                node("h1"),
                lostNode("kraftlet-h1", 900).labels(KRAFTLET),
                running("i", "kraftlet-h1").labels(MANAGED),
                object("DaemonSet", "kraftlet")
                        .metadata("namespace: unikraft-system")
                        .status("currentNumberScheduled: " + count)));

        assertThat(withPods.apply(0)).contains("has no pod on host h1");
        assertThat(withPods.apply(1)).doesNotContain("has no pod");
    }

    @Test
    void anAgentThatSelectsNoHostIsNamed() {
        Item daemonSet = object("DaemonSet", "kraftlet")
                .metadata("namespace: unikraft-system")
                .status("desiredNumberScheduled: 0");

        assertThat(text(only(node("h1"), daemonSet, instance("i")))).contains("no host suits");
    }

    @Test
    void aNodeThatDoesNotDecodeMayBeTheOneThatIsLacking() {
        Snapshot read = snapshot(node("a"), asking("cpu: 1"), rejected("w").spec("nodeSelector: {pool: x}"));
        Inventory all = read.inventory();
        Snapshot snapshot = new Snapshot(
                new Inventory(
                        all.nodes(),
                        all.pods(),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        Map.of(ApiResource.NODES, Set.of(Key.of("broken"))),
                        Map.of(),
                        Map.of()),
                read.sources(),
                Coverage.WHOLE);

        assertThat(Diagnosis.DEFAULT.report(snapshot, NOW).findings())
                .hasSize(2)
                .allSatisfy(finding -> {
                    assertThat(finding.cause()).isEqualTo(Cause.UNKNOWN);
                    assertThat(text(finding)).contains("broken");
                });
        assertThat(new Questions(Diagnosis.DEFAULT.runtimes(), snapshot)
                        .fit(
                                Diagnosis.DEFAULT.report(snapshot, NOW),
                                new InstanceShape("", "", "1", ""),
                                Scenario.of(1)))
                .extracting(FitAnswer::outcome, FitAnswer::cause)
                .containsExactly(Outcome.UNKNOWN, Cause.UNKNOWN);
    }
}
