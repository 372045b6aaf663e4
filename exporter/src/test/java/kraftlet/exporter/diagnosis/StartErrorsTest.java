package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.BACKING_OFF;
import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.controller;
import static kraftlet.exporter.diagnosis.Statuses.creating;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.ownedBy;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.restarts;
import static kraftlet.exporter.diagnosis.Statuses.runningFor;
import static kraftlet.exporter.diagnosis.Statuses.uid;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors as components word them, most of them after public bug reports. The expected faults are model-labelled. */
class StartErrorsTest {
    private static final String POD = uid("p", 3600);

    private static String judged(Object... items) {
        Finding finding =
                only(Stream.concat(Stream.of(node("k")), Stream.of(items)).toArray());
        return finding.cause().label() + " " + finding.fault().label();
    }

    private static Item waitingOn(String reason, String message) {
        return podIn("Pending", "p", 3600, "state: {waiting: {reason: " + reason + ", message: '" + message + "'}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        FailedCreatePodSandBox | failed to reserve sandbox name "p_apps_0": name "p_apps_0" is reserved for "62d7"        | platform
        FailedCreatePodSandBox | container init was OOM-killed (memory limit too low?)                                   | tenant
        FailedCreatePodSandBox | write sysctl key net.core.typo: open /proc/sys/net/core/typo: no such file or directory | unknown
        FailedMount            | failed to fetch token: serviceaccounts "a" is forbidden: no relationship found          | platform
        FailedMount            | failed to fetch token: serviceaccounts "a" not found                                    | tenant
        FailedMount            | volume "kube-api-access-x" : write /var/lib/kubelet/pods/ca.crt: no space left on device | platform
        FailedMount            | MountVolume.SetUp failed for volume "hostPath" : rpc error: code = Internal             | platform
        FailedCreatePodSandBox | network: network-attachment-definitions.k8s.cni.cncf.io "macvlan" not found              | tenant
        FailedCreatePodSandBox | failed to construct FQDN from pod hostname and cluster domain, FQDN a.b is too long     | tenant
        FailedCreatePodSandBox | error setting cgroup config: unable to set memory limit to 4096 (current usage: 380928) | tenant
        FailedMount            | SecretProviderClass.secrets-store.csi.x-k8s.io "vault" not found                        | tenant
        FailedAttachVolume     | Waiting for detach for volume "v" Volume is already exclusively attached to one node    | platform
        FailedAttachVolume     | Multi-Attach error for volume "v" Volume is already used by pod(s) old                  | unknown
        FailedCreatePodSandBox | failed to setup network: Multus: [apps/sysctl-tuner/u]: error waiting for pod           | platform
        FailedMount            | unmounted volumes=[data], unattached volumes=[data hostpath-logs subpath-config ]       | platform
        FailedMount            | dial unix /var/lib/kubelet/plugins/csi-hostpath/csi.sock: no such file or directory     | platform
        FailedMount            | rpc error: code = Internal desc = stat /dev/xvdaa: no such file or directory            | platform
        FailedMount            | mounting 10.0.0.5:/typo failed, reason given by server: No such file or directory       | unknown
        FailedMount            | failed to process volumes=[v]: error processing PVC apps/c: PVC is being deleted        | unknown
        FailedMount            | volume v has volumeMode Block, but is specified in volumeMounts                         | tenant
        ProviderCreateFailed   | got HTTP response status code 400 error code "LimitGreaterThanRequest"                  | unknown
        ProviderCreateFailed   | 500 Internal Server Error                                                               | platform
        """)
    void anEventPointsAtTheNodeOrAtTheOwner(String reason, String message, String fault) {
        assertThat(judged(creating("p", 3600), warning(POD, reason, message, 9, 20)))
                .isEqualTo("not_starting " + fault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        CreateContainerError       | context deadline exceeded                                               | not_starting platform
        CreateContainerError       | failed to generate spec: no command specified                           | not_starting tenant
        CreateContainerError       | container create failed: executable file serve not found in $PATH       | not_starting tenant
        CreateContainerError       | unable to setup user: setgroups: invalid argument                       | not_starting tenant
        ErrImagePull               | pull QPS exceeded                                                       | image_pull_blocked platform
        CreateContainerError       | something that nobody has seen                                          | not_starting unknown
        CreateContainerConfigError | cannot find volume "kube-api-access-x" to mount into container "app"    | not_starting platform
        CreateContainerConfigError | failed to sync secret cache: timed out waiting for the condition        | not_starting platform
        CreateContainerConfigError | container has runAsNonRoot and image will run as root                   | bad_image_or_config tenant
        CreateContainerConfigError | services have not yet been read at least once, cannot construct envvars | not_starting platform
        CreateContainerConfigError | failed to prepare subPath for volumeMount "data" of container "app"     | bad_image_or_config unknown
        CreateContainerConfigError | something that nobody has seen                                          | bad_image_or_config unknown
        CreateContainerError       | CDI device injection failed: unresolvable CDI devices nvidia.com/gpu=0  | not_starting platform
        ErrImagePull               | desc = "transport: dial unix /run/c.sock: connect: connection refused"  | image_pull_blocked platform
        ErrImagePull               | Head "https://r.example/v2/a/manifests/1": EOF                          | image_pull_blocked unknown
        ErrImagePull               | could not fetch content descriptor sha256:ab from remote: not found     | image_pull_blocked unknown
        ErrImagePull               | failed to register layer: max depth exceeded                            | bad_image_or_config tenant
        PostStartHookError         | hunter2                                                                 | not_starting tenant
        ErrImagePull               | "layer-sha256:18a5" failed size validation: 25165824 != 18802122        | image_pull_blocked unknown
        ErrImagePull               | failed to pull and unpack image "r.example/a:1": context canceled       | image_pull_blocked unknown
        ErrImagePull               | write /var/lib/containerd/tmp: no space left on device                  | image_pull_blocked platform
        ErrImagePull               | unexpected status from HEAD request to https://r.example/v2/a: 429      | image_pull_blocked unknown
        ErrImagePull               | r.example/bad-gateway/x509:503: not found                               | bad_image_or_config tenant
        ErrImagePull               | reading manifest forbidden in r.example/a: manifest unknown             | bad_image_or_config tenant
        ImagePullBackOff           | Back-off pulling image "r.example/not found"                            | bad_image_or_config unknown
        """)
    void soDoesAContainersState(String reason, String message, String expected) {
        assertThat(judged(waitingOn(reason, message))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        unable to create new parent process: namespace path: lstat /proc/0/ns/ipc: no such file or directory | platform
        unable to start container process: exec: "serve": executable file not found in $PATH                 | tenant
        error loading seccomp filter into kernel: errno 524                                                  | platform
        exec /opt/app-1.0-SNAPSHOT/run: no such file or directory                                            | tenant
        unable to join session keyring: unable to create session key: disk quota exceeded                    | platform
        failed to mount rootfs component: failed to find pid=12345 process: no child processes               | platform
        nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.4                           | unknown
        something that nobody has seen                                                                       | unknown
        """)
    void soDoesTheErrorOfAContainerThatNeverRan(String message, String fault) {
        String exit = ", restartCount: 9, lastState: {terminated: {exitCode: 128, reason: StartError, message: '"
                + message + "'}}";

        assertThat(judged(podIn("Running", "p", 3600, BACKING_OFF + exit))).isEqualTo("crash_looping " + fault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        8Mi   | procReady not received                   | tenant
        512Mi | procReady not received                   | platform
        8Mi   | failed to setup network: no IP addresses | platform
        """)
    void aRuntimeThatDiesInALittleMemoryLimitIsTheOwners(String limit, String message, String fault) {
        Item pod = creating("p", 3600).spec("containers: [{name: app, resources: {limits: {memory: " + limit + "}}}]");

        Finding finding = only(node("k"), pod, warning(POD, "FailedCreatePodSandBox", message, 9, 20));

        assertThat(finding.fault().label()).isEqualTo(fault);
        assertThat(finding.words().explanation().contains("limit of " + limit)).isEqualTo(fault.equals("tenant"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        secret "db" not found               | platform
        could not find key PW in Secret a/db | tenant
        """)
    void deliveredDataIsThePlatformsButAKeyThatItLacksIsNot(String message, String fault) {
        Item instance = instance("p")
                .status(conditions(
                        condition("ReferencedDataReady", "True", "Ready", 3600),
                        condition("Ready", "False", "Provisioning", 3600)));

        assertThat(judged(instance, waitingOn("CreateContainerConfigError", message)))
                .isEqualTo("bad_image_or_config " + fault);
    }

    @ParameterizedTest
    @CsvSource({"vault.example, platform", "valut.example, unknown"})
    void aCsiDriverThatNoNodeHasMayBeATypo(String driver, String fault) {
        assertThat(judged(
                        object("CSINode", "other").spec("drivers: [{name: vault.example}]"),
                        creating("p", 3600).spec("volumes: [{name: v, csi: {driver: " + driver + "}}]"),
                        warning(POD, "FailedMount", "not found in the list of registered CSI drivers", 9, 20)))
                .isEqualTo("not_starting " + fault);
    }

    @Test
    void aSecurityContextConstraintIsTheOwnersToMeet() {
        String refusal = warning(
                        "j",
                        "FailedCreate",
                        "pods \"j-\" is forbidden: unable to validate against any security context constraint: []",
                        9,
                        200)
                .replace("kind: Pod", "kind: Job");

        assertThat(judged(
                        object("Job", "j").metadata("uid: j").spec("parallelism: 1"),
                        refusal.replace("name: p,", "name: j,")))
                .isEqualTo("pod_refused tenant");
    }

    @Test
    void aStatefulSetThatDoesNotReplaceAPodThatHasEndedIsAFinding() {
        Item set = controller("StatefulSet", "db", 1).metadata("generation: 1").status("observedGeneration: 1");
        Item ended = ownedBy(podIn("Succeeded", "db-0", 3600, "state: " + exit(0, 3600, 900)), "StatefulSet", "db");
        History history = new History();
        history.at(100, set, ended);

        assertThat(history.findingsAt(0, set, ended)).containsExactly("controller_silent unknown 100");
    }

    @Test
    void aHookThatHasNotReturnedIsTheOwners() {
        Item pod = creating("p", 3600).spec("containers: [{name: app, lifecycle: {postStart: {exec: {}}}}]");

        assertThat(judged(pod)).isEqualTo("not_starting unknown");
        assertThat(judged(
                        pod,
                        warning(POD, "Started", "Started container app", 1, 3500)
                                .replace("Warning", "Normal")))
                .isEqualTo("not_starting tenant");
    }

    @Test
    void aJobWhosePodsKeepFailingIsALoopAndOneThatEndsBesideASidecarIsNotReady() {
        Item job = object("Job", "j").metadata("uid: j").status("failed: 3");
        Stream<Item> tries = Stream.of(900, 800, 600)
                .map(age -> ownedBy(podIn("Failed", "j" + age, age, "state: " + exit(2, age, age - 5)), "Job", "j"));
        Item held = ownedBy(born(bound("p", "k"), "p", 3600), "Job", "j")
                .spec("restartPolicy: Never")
                .status("phase: Running")
                .status(conditions(condition("Ready", "False", "", 900)))
                .status("containerStatuses: [{name: app, state: " + exit(0, 3600, 900) + "}, {name: mesh, ready: true, "
                        + runningFor(3600) + "}]");

        assertThat(judged(Stream.concat(Stream.of(job), tries).toArray())).isEqualTo("crash_looping tenant");
        assertThat(judged(held)).isEqualTo("not_ready tenant");
    }

    @Test
    void aStatefulSetsEvictionsAreSeenThoughEachPodIsDeleted() {
        Stream<String> evictions = Stream.of(600, 400, 200)
                .map(age -> warning(
                                "gone" + age,
                                "Evicted",
                                "Usage of EmptyDir volume \"tmp\" exceeds the limit \"1Gi\".",
                                1,
                                age)
                        .replace("name: p,", "name: db-0,"));
        String deletions = warning("db", "SuccessfulDelete", "delete Pod db-0 in StatefulSet db successful", 3, 190)
                .replace("kind: Pod", "kind: StatefulSet")
                .replace("name: p,", "name: db,");

        assertThat(judged(Stream.concat(
                                Stream.of(
                                        controller("StatefulSet", "db", 1),
                                        ownedBy(up("db-0", 190), "StatefulSet", "db"),
                                        deletions),
                                evictions)
                        .toArray()))
                .isEqualTo("rejected_by_node tenant");
    }

    @ParameterizedTest
    @CsvSource({"Running, true", "Pending, true", "Failed, true", "Pending, false", "Failed, false"})
    void aContainersOwnOutputIsNeverKeptWhateverItSays(String phase, boolean onAKraftlet) {
        String exit = "{terminated: {exitCode: 1, startedAt: " + ago(99) + ", finishedAt: " + ago(90)
                + ", message: 'image pull failed: postgres://app:hunter2@db/shop password=hunter2 not found'}}";
        Snapshot snapshot = snapshot(
                onAKraftlet ? node("k").labels(KRAFTLET) : node("k"),
                podIn(phase, "p", 3600, "restartCount: 9, state: " + exit + ", lastState: " + exit)
                        .labels(MANAGED));

        assertThat(snapshot.inventory().pods().toString()).doesNotContain("hunter2", "postgres");
        assertThat(Diagnosis.DEFAULT.report(snapshot, NOW).findings().toString().contains("image pull failed"))
                .isEqualTo(onAKraftlet && !phase.equals("Running"));
    }

    @Test
    void theCommandOfARemedyCanBePasted() {
        Item pod =
                podIn("Running", "p", 3600, BACKING_OFF + restarts(9, 30, 20)).metadata("name: \"it's $(here)\"");

        assertThat(only(node("k"), pod).words().remedy())
                .endsWith(": kubectl logs -n apps 'it'\\''s $(here)' -c app --previous");
    }

    @Test
    void eachReplicaIsJudgedAndTimedByItsOwnContainer() {
        Item first = ownedBy(podIn("Running", "a", 3600, BACKING_OFF + restarts(9, 110, 100)), "ReplicaSet", "web")
                .status(conditions(condition("Ready", "False", "", 3000)));
        Item second = ownedBy(born(bound("b", "k"), "b", 3600), "ReplicaSet", "web")
                .status("phase: Running, containerStatuses: [{name: app, " + runningFor(3600) + "}, {name: proxy, "
                        + BACKING_OFF + restarts(9, 110, 100) + "}]")
                .status(conditions(condition("Ready", "False", "", 500)));
        History history = new History();

        assertThat(history.at(60, first, second).findings())
                .extracting(finding -> finding.words().detail())
                .containsExactly("app");
        assertThat(history.at(0, second).findings())
                .extracting(finding -> finding.words().detail(), finding -> finding.durationSeconds(NOW))
                .containsExactly(tuple("proxy", 500L));
    }

    @Test
    void anInitContainerThatHasCompletedLeavesAPodSettled() {
        Item pod = up("p", 3600)
                .status("initContainerStatuses: [{name: init, restartCount: 2, state: " + exit(0, 3600, 3590) + "}]");

        assertThat(snapshot(node("k"), pod).inventory().podList().isSettled(0)).isTrue();
    }

    @Test
    void theOwnerIsToldWhetherTheImageWasNotFoundOrDenied() {
        assertThat(only(node("k"), waitingOn("ErrImagePull", "manifest unknown").labels(MANAGED))
                        .blame()
                        .consumerMessage())
                .contains("not found");
        assertThat(only(node("k"), waitingOn("ErrImagePull", "401 Unauthorized").labels(MANAGED))
                        .blame()
                        .consumerMessage())
                .contains("denied access");
    }

    @ParameterizedTest
    @CsvSource({"9, 20, platform", "2, 20, tenant", "9, 3000, tenant"})
    void aSandboxThatIsMadeAgainForEachRestartIsTheNodesFault(int count, int age, String fault) {
        String changed = warning(
                        POD, "SandboxChanged", "Pod sandbox changed, it will be killed and re-created.", count, age)
                .replace("Warning", "Normal");

        assertThat(judged(podIn("Running", "p", 3600, BACKING_OFF + restarts(9, 110, 100)), changed))
                .isEqualTo("crash_looping " + fault);
    }

    @ParameterizedTest
    @CsvSource({"TaskRun, 0, 0", "TaskRun, 1, 1", "Job, 0, 1"})
    void aPipelinesPodBetweenItsStepsRunsButAJobBesideItsSidecarDoesNot(String owner, int code, int findings) {
        Item pod = ownedBy(born(bound("p", "k"), "p", 3600), owner, "build")
                .spec("restartPolicy: Never")
                .status("phase: Running, containerStatuses: [{name: app, state: " + exit(code, 3500, 3000)
                        + "}, {name: next, ready: true, " + runningFor(3500) + "}]")
                .status(conditions(condition("Ready", "False", "ContainersNotReady", 3000)));

        assertThat(judge(node("k"), pod).findings()).hasSize(findings);
    }

    @Test
    void aNodeNameThatNoSchedulerChoseMayBeATypo() {
        Item pinned = bound("p", "nosuch");
        Item placed = bound("p", "gone").status(conditions(condition("PodScheduled", "True", "", 3600)));

        assertThat(judged(pinned)).isEqualTo("node_lost unknown");
        assertThat(judged(placed)).isEqualTo("node_lost platform");
    }

    @Test
    void aPodOnADeletedNodeHasWaitedSinceItsOwnDeletionWasDue() {
        Item pod = running("p", "gone").metadata("deletionTimestamp: " + ago(900));

        assertThat(only(node("k"), pod).durationSeconds(NOW)).isEqualTo(900);
    }

    @ParameterizedTest
    @CsvSource({"batch.kubernetes.io/job-tracking, platform", "example.com/mine, unknown"})
    void aFinalizerIsThePlatformsOnlyIfKubernetesOwnsIt(String finalizer, String fault) {
        Item pod = up("p", 3600).metadata("deletionTimestamp: " + ago(900) + ", finalizers: [" + finalizer + "]");

        assertThat(judged(pod)).isEqualTo("stuck_terminating " + fault);
    }

    @Test
    void aMessageThatExplainsNothingChangesNoPod() {
        for (Supplier<Item> pod : List.<Supplier<Item>>of(
                () -> rejected("p"), () -> up("p", 900), () -> podIn("Running", "p", 900, BACKING_OFF))) {
            assertThat(snapshot(node("k"), pod.get().status("message: news"))
                            .inventory()
                            .pods())
                    .isEqualTo(snapshot(node("k"), pod.get()).inventory().pods());
        }
        assertThat(snapshot(node("k"), creating("p", 900).status("message: news"))
                        .inventory()
                        .pods()
                        .get(0)
                        .status()
                        .message())
                .isEqualTo("news");
    }
}
