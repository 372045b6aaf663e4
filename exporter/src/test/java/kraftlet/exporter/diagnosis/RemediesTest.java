package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemediesTest {
    private static final String POD = uid("p", 3600);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "manifest unknown | name or tag | pull secret",
                "401 Unauthorized | pull secret | name or tag",
                "no match for platform in manifest: not found | architecture | name or tag",
                "dial tcp 10.0.0.1:443: i/o timeout | can reach | pull secret"
            })
    void aFailedPullsRemedyLeavesOutWhatTheEventRulesOut(String error, String advised, String ruledOut) {
        Finding finding = only(
                node("k"),
                podIn(
                        "Pending",
                        "p",
                        3600,
                        "state: {waiting: {reason: ImagePullBackOff, message: Back-off pulling image}}"),
                warning(POD, "Failed", "Failed to pull image \"app\": " + error, 4, 3000),
                warning(POD, "Failed", "Error: ImagePullBackOff", 200, 10));

        assertThat(finding.words().explanation()).contains(error);
        assertThat(finding.words().remedy()).contains(advised).doesNotContain(ruledOut);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "FailedCreatePodSandBox | no runtime for runsc is configured | RuntimeClass | network",
                "FailedCreatePodSandBox | failed to setup network: the pool is empty | network plugin on node k | runtime",
                "FailedAttachVolume | Multi-Attach error for volume pv-1 | still uses the volume | driver",
                "FailedAttachVolume | the disk does not exist | driver | old node",
                "Pulling | Pulling image app | still pulling | kubelet"
            })
    void aFailedStartsRemedyLeavesOutWhatTheEventRulesOut(
            String reason, String message, String advised, String ruledOut) {
        String event = warning(POD, reason, message, 1, 3000);
        Words words = only(
                        node("k"),
                        creating("p", 3600),
                        reason.equals("Pulling") ? event.replace("Warning", "Normal") : event)
                .words();

        assertThat(words.explanation()).contains(message);
        assertThat(words.remedy()).contains(advised).doesNotContain(ruledOut);
    }

    @ParameterizedTest
    @CsvSource({"401 Unauthorized, true", "manifest unknown, false"})
    void aMissingPullSecretIsNamedOnlyWhereThePullWasDenied(String error, boolean named) {
        Finding finding = only(
                node("k"),
                podIn("Pending", "p", 3600, "state: {waiting: {reason: ImagePullBackOff}}"),
                warning(POD, "Failed", "Failed to pull image: " + error, 4, 3000),
                warning(POD, "FailedToRetrieveImagePullSecret", "Unable to retrieve (regcred)", 200, 10));

        assertThat(finding.words().explanation().contains("regcred")).isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource({
        "137, OOMKilled, memory limit",
        "137, Error, liveness",
        "128, StartError, no log",
        "1, Error, kubectl logs"
    })
    void aLoopsRemedyFollowsItsExit(int code, String reason, String advised) {
        String container =
                BACKING_OFF + restarts(9, 30, 20).replace("exitCode: 1", "exitCode: " + code + ", reason: " + reason);

        assertThat(only(node("k"), podIn("Running", "p", 3600, container))
                        .words()
                        .remedy())
                .contains(advised);
    }

    @Test
    void withoutEventsTheSandboxConditionNarrowsTheSearch() {
        Item pod = creating("p", 3600).status(conditions(condition("PodReadyToStartContainers", "False", "", 3600)));

        assertThat(only(node("k"), pod).words().explanation()).contains("no sandbox");
    }
}
