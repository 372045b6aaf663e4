package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.BACKING_OFF;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.creating;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.judged;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.restarts;
import static kraftlet.exporter.diagnosis.Statuses.uid;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors as components word them, most of them after public bug reports. The expected faults are model-labelled. */
class StartErrorsTest {
    private static final String POD = uid("p", 3600);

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
    void theCommandOfARemedyCanBePasted() {
        Item pod =
                podIn("Running", "p", 3600, BACKING_OFF + restarts(9, 30, 20)).metadata("name: \"it's $(here)\"");

        assertThat(only(node("k"), pod).words().remedy())
                .endsWith(": kubectl logs -n apps 'it'\\''s $(here)' -c app --previous");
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
}
