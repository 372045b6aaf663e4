package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Evidence;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceTest {
    private static final String POD = uid("p", 3600);
    private static final String NO_ADDRESS = "Failed to create pod sandbox: the pool is empty";
    private static final String TIMED_OUT =
            "Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[]: timed out waiting for the condition";

    private static Finding stuckWith(Object... more) {
        return only(Stream.concat(Stream.of(node("k").labels(KRAFTLET), creating("p", 3600)), Stream.of(more))
                .toArray());
    }

    @Test
    void anEventCountsOnlyForThePodWithItsUid() {
        Finding finding = stuckWith(warning(uid("p", 9000), "FailedMount", NO_SECRET, 30, 10));

        assertThat(finding.grounds().evidence()).isEmpty();
        assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
    }

    @Test
    void theDecisiveEventNeedNotBeTheNewest() {
        Finding finding = stuckWith(
                warning(POD, "FailedAttachVolume", "Multi-Attach error for volume \"pv-1\"", 1, 3500),
                warning(
                        POD,
                        "FailedMount",
                        "MountVolume.SetUp failed for volume \"conf\" : failed to sync configmap cache: timed out waiting for the condition",
                        1,
                        3499),
                warning(POD, "FailedMount", TIMED_OUT, 25, 10));

        assertThat(finding.grounds().evidence()).extracting(Evidence::count).containsExactly(1L, 25L);
        assertThat(finding.words().explanation()).contains("Multi-Attach").doesNotContain("timed out");
        assertThat(finding.words().detail()).isEqualTo("FailedAttachVolume");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "FailedCreatePodSandBox | " + NO_ADDRESS,
                "FailedMount | " + TIMED_OUT,
                "FailedMount | MountVolume.MountDevice failed for volume \"pv-1\" : the disk is corrupt"
            })
    void aSecretThatHasSinceBeenMountedIsNoLongerTheOwnersFault(String reason, String message) {
        Finding finding =
                stuckWith(warning(POD, "FailedMount", NO_SECRET, 9, 2400), warning(POD, reason, message, 20, 10));

        assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
        assertThat(finding.grounds().evidence()).extracting(Evidence::message).containsExactly(message);
    }

    @Test
    void whatThePodsOwnStateHasPassedIsLeftOut() {
        Finding finding = only(
                node("k"),
                creating("p", 3600).status(conditions(condition("PodReadyToStartContainers", "True", "", 3000))),
                warning(POD, "FailedScheduling", "0/1 nodes are available", 4, 3590),
                warning(POD, "FailedMount", NO_SECRET, 4, 3100));

        assertThat(finding.grounds().evidence()).isEmpty();
        assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
    }

    @Test
    void aTimeoutThatNeverCameAgainAndWhatWasSaidBeforeTheBindingAreLeftOut() {
        assertThat(only(
                                node("k"),
                                creating("p", 3600).status(conditions(condition("PodScheduled", "True", "", 3000))),
                                warning(POD, "GangNotReady", "3 of 4 members are ready", 9, 3010),
                                warning(POD, "FailedMount", TIMED_OUT, 2, 2900))
                        .grounds()
                        .evidence())
                .isEmpty();
    }

    @Test
    void aPullThatHasBegunShowsThatTheSecretWasMounted() {
        Finding finding = stuckWith(
                warning(POD, "FailedMount", NO_SECRET, 5, 3000),
                warning(POD, "Pulling", "Pulling image app", 1, 2900).replace("Warning", "Normal"));

        assertThat(finding.grounds().evidence()).isEmpty();
        assertThat(finding.fault()).isEqualTo(Fault.UNKNOWN);
    }

    @Test
    void aMountThatFailsBesideTheNetworkDoesNotOvercomeIt() {
        Finding finding = stuckWith(
                warning(POD, "NetworkNotReady", "network is not ready: no plugin", 90, 30),
                warning(
                        POD,
                        "FailedMount",
                        "MountVolume.SetUp failed for volume \"api\" : object \"apps\"/\"ca\" not registered",
                        9,
                        5));

        assertThat(finding.words().detail()).isEqualTo("NetworkNotReady");
    }

    @Test
    void anAttachThatSucceededLaterIsLeftOut() {
        assertThat(stuckWith(
                                warning(POD, "FailedAttachVolume", "Multi-Attach error for volume \"pv-1\"", 1, 3500),
                                warning(
                                                POD,
                                                "SuccessfulAttachVolume",
                                                "AttachVolume.Attach succeeded for volume \"pv-1\"",
                                                1,
                                                3100)
                                        .replace("Warning", "Normal"))
                        .grounds()
                        .evidence())
                .isEmpty();
    }

    @Test
    void aWarningOnAnInstanceExplainsWhyItHasNoPod() {
        Finding finding = only(
                node("k").labels(KRAFTLET),
                born(instance("p"), "i", 3600),
                warning(uid("i", 3600), "CannotProgram", "the webhook is down", 9, 10)
                        .replace("kind: Pod", "kind: Instance"));

        assertThat(finding.words().explanation()).contains("the webhook is down");
    }

    @Test
    void aWarningOfAnyReasonIsQuotedButNeverBecomesALabel() {
        Finding finding = stuckWith(
                warning(POD, "HypervisorBusy", "no slot is free " + "x".repeat(2000), 9, 50),
                warning(POD, "DNSConfigForming", "Nameserver limits were exceeded", 40, 5));

        assertThat(finding.words().explanation())
                .contains("(HypervisorBusy): no slot is free")
                .doesNotContain("Nameserver");
        assertThat(finding.words().detail()).isEqualTo("ContainerCreating");
        assertThat(finding.grounds().evidence())
                .singleElement()
                .satisfies(event -> assertThat(event.message()).hasSize(1024));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "TENANT | FailedMount | " + NO_SECRET,
                "TENANT | FailedMount | MountVolume.SetUp failed for volume \"c\" : configmap \"site\" not found",
                "TENANT | FailedMount | MountVolume.SetUp failed for volume \"c\" : references non-existent secret key: tls.crt",
                "TENANT | MandatorySecretKeyNotFound | key \"k\" does not exist in secret \"s\"",
                "PLATFORM | OptionalSecretNotFound | skipping optional envvar: secret \"s\" not found",
                "PLATFORM | FailedToReadMandatorySecret | failed to read secret \"s\"",
                "PLATFORM | FailedMount | MountVolume.SetUp failed for volume \"api\" : configmap \"kube-root-ca.crt\" not found",
                "PLATFORM | FailedMount | MountVolume.SetUp failed for volume \"c\" : object \"apps\"/\"site\" not registered",
                "PLATFORM | FailedMount | MountVolume.MountDevice failed for volume \"pv\" : fetching NodeStageSecretRef: secrets \"csi\" not found",
                "PLATFORM | FailedCreatePodSandBox | the network plugin: configmap \"cni\" not found"
            })
    void onlyDataThatThePodRefersToIsTheOwnersToCreate(Fault fault, String reason, String message) {
        assertThat(stuckWith(warning(POD, reason, message, 5, 10)).fault()).isEqualTo(fault);
    }

    @Test
    void dataThatTheInstanceCallsReadyIsThePlatformsToDeliver() {
        Finding finding = stuckWith(
                instance("p")
                        .status(conditions(
                                condition("ReferencedDataReady", "True", "Ready", 3600),
                                condition("Ready", "False", "ConfigurationError", 3600))),
                warning(POD, "FailedMount", NO_SECRET, 30, 10));

        assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
        assertThat(finding.words().remedy()).doesNotContain("owner must");
        assertThat(finding.blame().consumerMessage()).doesNotContain("check", "db-pass");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ImageUnavailable", "InstanceCrashing", "ConfigurationError"})
    void theInstancesReasonBlamesTheOwnerUnlessThePresentPodShowsOtherwise(String reason) {
        Item instance = instance("p").status(conditions(condition("Ready", "False", reason, 3600)));

        assertThat(stuckWith(instance).fault()).isEqualTo(Fault.TENANT);
        assertThat(only(node("k").labels(KRAFTLET), instance).fault()).isEqualTo(Fault.TENANT);
        assertThat(stuckWith(instance, warning(POD, "FailedCreatePodSandBox", NO_ADDRESS, 9, 10))
                        .fault())
                .isEqualTo(Fault.PLATFORM);
        assertThat(stuckWith(
                                instance,
                                warning(POD, "ProviderCreateFailed", "booting image app: connection refused", 9, 10))
                        .fault())
                .isEqualTo(Fault.PLATFORM);
        assertThat(only(
                                node("k").labels(KRAFTLET),
                                instance,
                                creating("p", 3600).status("reason: ProviderFailed, message: connection refused"))
                        .fault())
                .isEqualTo(Fault.PLATFORM);
    }

    @Test
    void whateverIsInAPlatformNamespaceIsThePlatforms() {
        Finding finding = only(
                node("k"),
                podIn("Pending", "p", 3600, "state: {waiting: {reason: ErrImagePull}}")
                        .metadata("namespace: kube-system"));

        assertThat(finding.cause()).isEqualTo(Cause.BAD_IMAGE_OR_CONFIG);
        assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
        assertThat(finding.words().remedy()).doesNotContain("owner");
    }

    @Test
    void replicasThatNoEventReachedShareTheFaultOfTheOneThatItDid() {
        Finding finding = only(
                node("k"),
                ownedBy(creating("a", 4000), "ReplicaSet", "web"),
                ownedBy(creating("p", 3600), "ReplicaSet", "web"),
                warning(POD, "FailedMount", NO_SECRET, 30, 10));

        assertThat(finding.fault()).isEqualTo(Fault.TENANT);
        assertThat(finding.pods()).containsExactly("a", "p");
        assertThat(finding.durationSeconds(NOW)).isEqualTo(4000);
    }

    @ParameterizedTest
    @CsvSource({
        "ImagePullBackOff, BAD_IMAGE_OR_CONFIG",
        "CreateContainerConfigError, BAD_IMAGE_OR_CONFIG",
        "CreateContainerError, NOT_STARTING"
    })
    void aContainerThatWaitsOnAnErrorCountsInARunningPodToo(String reason, Cause cause) {
        Finding finding = only(
                node("k"),
                podIn(
                                "Running",
                                "p",
                                90_000,
                                "state: {waiting: {reason: " + reason + ", message: what it said}}"
                                        + restarts(1, 90_000, 500))
                        .status(conditions(condition("Ready", "False", "", 500))));

        assertThat(finding.cause()).isEqualTo(cause);
        assertThat(finding.durationSeconds(NOW)).isEqualTo(500);
        assertThat(finding.words().explanation()).contains(reason, "what it said");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pending", "Failed"})
    void aKraftletsFailedPullIsABadImageWithOrWithoutAnInstance(String phase) {
        Item pod = podIn(
                        phase,
                        "p",
                        3600,
                        "state: {terminated: {exitCode: 1, message: 'image pull failed: no such tag'}}")
                .labels(MANAGED);

        for (Finding finding :
                List.of(only(node("k").labels(KRAFTLET), pod), only(node("k").labels(KRAFTLET), pod, instance("p")))) {
            assertThat(finding.cause()).isEqualTo(Cause.BAD_IMAGE_OR_CONFIG);
            assertThat(finding.words().explanation()).contains("no such tag");
        }
    }

    @Test
    void anInstancesFailedPodIsQuoted() {
        Finding finding = only(
                node("k").labels(KRAFTLET),
                instance("p"),
                bound("p", "k").status("phase: Failed, reason: ProviderFailed, message: the socket is closed"));

        assertThat(finding.cause()).isEqualTo(Cause.NO_POD);
        assertThat(finding.words().explanation()).contains("ProviderFailed: the socket is closed");
    }

    @Test
    void theDecisiveEventOutlivesItsExpiryWhileThePodStaysAsItIs() {
        History history = new History();
        history.at(3000, creating("p", 3600), warning(POD, "FailedMount", NO_SECRET, 5, 3010));

        assertThat(history.findingsAt(2000, creating("p", 3600))).containsExactly("not_starting tenant 3600");
        assertThat(history.findingsAt(1000, creating("p", 3600))).containsExactly("not_starting tenant 3600");
        Item changed = podIn("Pending", "p", 3600, "state: {waiting: {reason: CreateContainerError}}");
        assertThat(history.findingsAt(900, changed)).containsExactly("not_starting tenant 3600");
        assertThat(history.findingsAt(0, changed)).containsExactly("not_starting platform 3600/900");
    }

    @Test
    void eventsThatCannotBeReadLeaveANoteAndNothingStale() {
        Snapshot forbidden = degraded(
                snapshot(node("k"), creating("p", 3600)), ApiResource.EVENTS, SourceHealth.State.FORBIDDEN, false, NOW);
        Report report = Diagnosis.DEFAULT.report(
                degraded(forbidden, ApiResource.JOBS, SourceHealth.State.STALE, true, NOW), NOW);

        assertThat(report.isStale()).isFalse();
        assertThat(report.notes()).anyMatch(note -> note.contains("events")).anyMatch(note -> note.contains("jobs"));
        assertThat(report.findings().get(0).grounds().notes())
                .singleElement()
                .asString()
                .contains("events cannot be read");
        assertThat(stuckWith(warning(POD, "FailedMount", NO_SECRET, 5, 10))
                        .grounds()
                        .notes())
                .isEmpty();
    }
}
