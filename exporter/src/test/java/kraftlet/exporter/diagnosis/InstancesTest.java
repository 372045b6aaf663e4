package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.report.Tenancy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstancesTest {
    private static final Item KRAFTLET_NODE = node("k").labels(KRAFTLET);
    private static final String READY =
            "conditions: [{type: Ready, status: 'True', lastTransitionTime: " + ago(3000) + "}]";

    private static String affinity(String... expressions) {
        String terms = Stream.of(expressions)
                .map(one -> "{matchExpressions: [" + one + "]}")
                .collect(Collectors.joining(","));
        return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" + terms
                + "]}}}";
    }

    @Test
    void aPodIsAnInstanceIfItMustHaveTheRuntimesNode() {
        String in = "{key: unikraft.com/virtual-kubelet, operator: In, values: ['true']}";
        String exists = "{key: unikraft.com/virtual-kubelet, operator: Exists}";
        String other = "{key: pool, operator: Exists}";
        Report report = judge(
                node("a"),
                rejected("by-label").labels(MANAGED),
                rejected("by-selector").spec("nodeSelector: {" + KRAFTLET + "}"),
                rejected("every-term").spec(affinity(in, exists)),
                rejected("one-term").spec(affinity(in, other)),
                rejected("avoids").spec(affinity(in.replace("In", "NotIn"))),
                rejected("daemon").labels(MANAGED).ownedBy("DaemonSet", "agent"));

        assertThat(report.findings())
                .hasSize(6)
                .filteredOn(finding -> finding.tenancy() != null)
                .extracting(finding -> finding.key().name())
                .containsExactly("by-label", "by-selector", "every-term");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "resourcemanager.miloapis.com/project-name: own, meta.datumapis.com/upstream-cluster-name: cluster-x | own",
                "meta.datumapis.com/upstream-cluster-name: cluster-org_cluster-shop | org/cluster-shop",
                "team: x | apps"
            })
    void takesTheProjectFromTheNamespace(String labels, String project) {
        assertThat(only(node("a"), object("Namespace", "apps").labels(labels), instance("i"))
                        .tenancy()
                        .project())
                .isEqualTo(project);
    }

    @Test
    void countsEveryInstanceInExactlyOneState() {
        Report report = judge(
                KRAFTLET_NODE,
                instance("up"),
                running("up", "k"),
                instance("new").metadata("creationTimestamp: " + ago(5)),
                instance("ignored"),
                instance("slow"),
                bound("slow", "k"),
                instance("paused").status("suspended: true"),
                instance("leaving").metadata("deletionTimestamp: " + ago(900)),
                instance("vm").spec("runtime: {virtualMachine: {}}"),
                instance("done"),
                bound("done", "k").status("phase: Succeeded"),
                instance("kata").spec("runtime: {class: general-purpose, sandbox: {}}"));

        assertThat(report.runtimes().get(0).instances())
                .isEqualTo(Map.of(
                        InstanceState.RUNNING,
                        1,
                        InstanceState.STARTING,
                        1,
                        InstanceState.UNSCHEDULABLE,
                        3,
                        InstanceState.STRANDED,
                        1,
                        InstanceState.INACTIVE,
                        2));
    }

    @Test
    void aFailedPodIsAsGoodAsNone() {
        Finding finding = only(
                KRAFTLET_NODE, instance("i"), bound("i", "k").labels(MANAGED).status("phase: Failed"));

        assertThat(finding.cause()).isEqualTo(Cause.NO_POD);
        assertThat(finding.words().detail()).isEqualTo("pod failed");
    }

    @Test
    void theTenantsFaultComesBeforeTheMissingRuntimeButOnlyWhileGated() {
        String overQuota = "conditions: [{type: QuotaGranted, status: 'False', reason: QuotaExceeded}]";

        assertThat(only(
                                node("a"),
                                instance("i").status(overQuota).spec("controller: {schedulingGates: [{name: Quota}]}"))
                        .fault()
                        .label())
                .isEqualTo("tenant");
        assertThat(only(node("a"), instance("i").status(overQuota)).cause()).isEqualTo(Cause.RUNTIME_MISSING);
    }

    @Test
    void aReadyInstanceThatLosesItsPodCountsFromFirstSight() {
        Snapshot snapshot = snapshot(KRAFTLET_NODE, instance("i").status(READY));

        Report first = Diagnosis.DEFAULT.report(snapshot, NOW);
        assertThat(first.findings()).isEmpty();
        assertThat(first.notes()).anyMatch(note -> note.contains("--grace 0s"));
        assertThat(first.validUntil()).isEqualTo(NOW.plusSeconds(60));
        assertThat(Diagnosis.DEFAULT.report(snapshot, first.validUntil()).findings())
                .extracting(Finding::cause, Finding::since)
                .containsExactly(tuple(Cause.NO_POD, NOW));
    }

    @Test
    void aNewPodOfAnOldInstanceHidesNothing() {
        Snapshot snapshot =
                snapshot(KRAFTLET_NODE, instance("i"), bound("i", "k").metadata("creationTimestamp: " + ago(59)));

        assertThat(Diagnosis.DEFAULT.report(snapshot, NOW).findings())
                .extracting(Finding::cause, Finding::since)
                .containsExactly(tuple(Cause.NOT_STARTING, NOW.minusSeconds(3600)));
    }

    @Test
    void aRejectionShowsAtOnceAndIsNeverNegative() {
        assertThat(only(node("a"), rejected("i", -30).labels(MANAGED)).durationSeconds(NOW))
                .isZero();
    }

    @Test
    void aStaleSourceKeepsItsFindingsAndStartsNone() {
        Snapshot snapshot =
                snapshot(KRAFTLET_NODE, instance("known"), instance("new").metadata("creationTimestamp: " + ago(30)));
        Snapshot stale = degraded(snapshot, ApiResource.PODS, SourceHealth.State.STALE, true, NOW);

        Report report = Diagnosis.DEFAULT.report(stale, NOW.plusSeconds(600));

        assertThat(report.isStale()).isTrue();
        assertThat(report.findings())
                .extracting(finding -> finding.key().name())
                .containsExactly("known");
    }

    @Test
    void staleNodesCannotShowThatTheRuntimeIsMissingForANewInstance() {
        Snapshot snapshot = snapshot(
                node("a"), rejected("old").labels(MANAGED), rejected("new", 10).labels(MANAGED));
        Snapshot stale = degraded(snapshot, ApiResource.NODES, SourceHealth.State.STALE, true, NOW.minusSeconds(20));

        assertThat(Diagnosis.DEFAULT.report(stale, NOW).findings())
                .extracting(Finding::cause)
                .containsExactly(Cause.RUNTIME_MISSING, Cause.UNKNOWN);
    }

    @Test
    void eachConfiguredRuntimeHasItsOwnNodesAndInstances() {
        RuntimeSpec kata =
                new RuntimeSpec("kata", Selector.parse("pool=kata"), Selector.NOTHING, List.of("general-purpose"));
        Snapshot snapshot = snapshot(
                KRAFTLET_NODE,
                instance("i").spec("runtime: {class: general-purpose, sandbox: {}}"),
                rejected("any-pool").spec(affinity("{key: pool, operator: Exists}")));

        Report report = new Diagnosis(List.of(RuntimeSpec.UNIKRAFT, kata), Duration.ZERO).report(snapshot, NOW);

        assertThat(report.runtimes()).extracting(RuntimeStatus::isAvailable).containsExactly(true, false);
        assertThat(report.findings())
                .extracting(Finding::cause, Finding::tenancy)
                .containsExactly(
                        tuple(Cause.NO_MATCHING_NODE, null),
                        tuple(Cause.RUNTIME_MISSING, new Tenancy("kata", "apps", "", "", "")));
    }

    @Test
    void anInstanceOfAClassThatNoRuntimeClaimsHasThatClassAsItsRuntime() {
        Snapshot snapshot = snapshot(
                KRAFTLET_NODE, instance("a").spec("runtime: {class: general-purpose, sandbox: {}}"), instance("b"));

        assertThat(new Diagnosis(List.of(), Duration.ZERO).report(snapshot, NOW).findings())
                .map(finding -> finding.tenancy().runtime())
                .containsExactly("general-purpose", "unclaimed");
    }

    @Test
    void aKraftletNeedsOnlyPodsWhereInstancesRequestNothing() {
        Item bare = node("k").labels(KRAFTLET).status("allocatable: {memory: 4Gi, pods: 100}");
        Item byLimits = up("i", 3600)
                .labels(MANAGED)
                .spec(
                        "containers: [{name: app, resources: {requests: {cpu: 0, memory: 0}, limits: {cpu: 1, memory: 10Gi}}}]");

        RuntimeStatus status = judge(bare, byLimits).runtimes().get(0);
        assertThat(status.isAvailable()).isTrue();
        assertThat(status.committedRatio("memory")).hasValue(2.5);
        assertThat(status.committedRatio("pods")).hasValue(0.01);
        assertThat(status.committedRatio("cpu")).isEmpty();
        assertThat(status.requestedRatio("memory")).isZero();
        assertThat(status.loads()).extracting(RuntimeStatus.NodeLoad::instances).containsExactly(1);
        assertThat(judge(bare, up("i", 3600).labels(MANAGED).requests("cpu: 1"))
                        .runtimes()
                        .get(0)
                        .isAvailable())
                .isFalse();
    }

    @Test
    void aFinalizerThatHoldsAnInstanceCountsWithOrWithoutAPod() {
        Item held = instance("i").metadata("finalizers: [example.com/hold], deletionTimestamp: " + ago(900));

        assertThat(List.of(
                        only(KRAFTLET_NODE, held),
                        only(KRAFTLET_NODE, held, up("i", 3600)),
                        only(KRAFTLET_NODE, held, rejected("i"))))
                .extracting(
                        Finding::cause, finding -> finding.words().detail(), finding -> finding.durationSeconds(NOW))
                .containsOnly(tuple(Cause.STUCK_TERMINATING, "example.com/hold", 900L));
        assertThat(judge(KRAFTLET_NODE, held, up("i", 3600).metadata("deletionTimestamp: " + ago(-60)))
                        .findings())
                .isEmpty();
    }
}
