package kraftlet.exporter.diagnosis.rules.waiting;

import static kraftlet.exporter.diagnosis.rules.waiting.Cases.normal;
import static kraftlet.exporter.diagnosis.rules.waiting.Cases.text;
import static kraftlet.exporter.diagnosis.rules.waiting.Cases.warning;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Autoscaler;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoscalerTest {
    private static final String CA = "cluster-autoscaler";

    private static Finding after(Cases.Said... events) {
        return after(rejected("p").spec("nodeSelector: {pool: crunch}"), events);
    }

    private static Finding after(Item pod, Cases.Said... events) {
        return only(Stream.concat(
                        Stream.of(node("a").labels("pool: core"), pod.metadata("uid: p")),
                        Stream.of(events).map(event -> event.about("Pod", "p")))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster-autoscaler | Normal  | TriggeredScaleUp       | group 0->1                       | SCALING
            cluster-autoscaler | Normal  | NotTriggerScaleUp      | 1 max node group size reached    | REFUSED
            cluster-autoscaler | Normal  | NotTriggerScaleUp      | 1 in backoff after failed try    | FAILED
            cluster-autoscaler | Warning | FailedScaleUp          | quota exceeded                   | FAILED
            karpenter          | Normal  | Nominated              | should schedule on nodeclaim/x   | SCALING
            karpenter          | Warning | FailedScheduling       | incompatible requirements        | REFUSED
            fleet-keeper       | Warning | FailedScheduling       | no machine shape suits it        | REFUSED
            fleet-keeper       | Normal  | ScaleOutRequested      | ordered one machine              | SCALING
            fleet-keeper       | Warning | NodeProvisioningFailed | the vendor is sold out           | FAILED
            acme-autoscaler    | Warning | NoCompatibleShape      | nothing is that large            | REFUSED
            acme-autoscaler    | Warning | VendorError            | the vendor is sold out           | FAILED
            acme-autoscaler    | Normal  | MachineRequested       | ordered one machine              | SCALING
            """)
    void anyAutoscalerIsUnderstoodAndQuoted(String from, String type, String reason, String message, Autoscaler says) {
        Finding finding = after(new Cases.Said(type, from, reason, message, 60, 60, 1));

        assertThat(finding.cause()).isEqualTo(Cause.NO_MATCHING_NODE);
        assertThat(finding.grounds().autoscaler()).isEqualTo(says);
        assertThat(finding.words().explanation()).contains(message);
        assertThat(finding.grounds().evidence().get(0).reason()).isEqualTo(reason);
        assertThat(text(finding).contains("Correct the pod's nodeSelector"))
                .isEqualTo((says == Autoscaler.REFUSED && !message.contains("max")) || message.contains("backoff"));
    }

    @Test
    void schedulersAndPodAutoscalersAreNoNodeAutoscalers() {
        assertThat(after(
                                warning("default-scheduler", "FailedScheduling", "0/1 nodes", 5),
                                warning("", "FailedScheduling", "0/1 nodes", 6),
                                warning("vertical-pod-autoscaler", "ResizeFailed", "too large", 7))
                        .grounds()
                        .autoscaler())
                .isNull();
    }

    @Test
    void aFailureThatAnotherGroupOvercameIsLeftOut() {
        Finding finding = after(
                normal(CA, "TriggeredScaleUp", "spot 0->1", 700),
                warning(CA, "FailedScaleUp", "sold out", 600),
                normal(CA, "TriggeredScaleUp", "on-demand 0->1", 60));

        assertThat(finding.grounds().autoscaler()).isEqualTo(Autoscaler.SCALING);
        assertThat(text(finding)).contains("on-demand").doesNotContain("sold out");
    }

    @Test
    void oneMoreTryOfWhatKeepsFailingIsStillAFailure() {
        Finding finding = after(
                normal(CA, "TriggeredScaleUp", "spot 0->1", 10).repeatedSince(3000),
                warning(CA, "FailedScaleUp", "sold out", 600).repeatedSince(2900));

        assertThat(finding.grounds().autoscaler()).isEqualTo(Autoscaler.FAILED);
        assertThat(text(finding)).contains("sold out");
    }

    @Test
    void theRemedyForARefusalFollowsWhatWasRefused() {
        Finding budget = after(warning("karpenter", "FailedScheduling", "all types exceed limits for nodepool", 60));
        Finding full = only(
                node("a"),
                running("big", "a").requests("cpu: 4"),
                rejected("p").requests("cpu: 1").metadata("uid: p"),
                normal(CA, "NotTriggerScaleUp", "1 max node group size reached", 30)
                        .about("Pod", "p"));

        assertThat(List.of(budget, full))
                .allSatisfy(finding -> assertThat(finding.words().remedy())
                        .startsWith("Raise the limit")
                        .doesNotContain("nodeSelector", "Add a suitable node"));
    }

    @Test
    void aRefusalEndsWhenAScaleUpBegins() {
        assertThat(after(
                                normal(CA, "NotTriggerScaleUp", "at its maximum", 600),
                                normal(CA, "TriggeredScaleUp", "1->2", 30))
                        .grounds()
                        .autoscaler())
                .isEqualTo(Autoscaler.SCALING);
    }

    @Test
    void aNodeThatWasPromisedLongAgoIsNotWaitedFor() {
        Finding finding = after(
                normal("karpenter", "Nominated", "nodeclaim/one", 2000),
                normal("karpenter", "Nominated", "nodeclaim/two", 30));

        assertThat(text(finding)).contains("none has taken the pod").doesNotContain("on its way");
    }

    @Test
    void aPodThatALargerNodeIsComingForIsNoMistake() {
        assertThat(after(rejected("p").requests("cpu: 64")).fault()).isEqualTo(Fault.TENANT);
        Finding finding = after(rejected("p").requests("cpu: 64"), warning(CA, "FailedScaleUp", "sold out", 60));

        assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
        assertThat(text(finding)).doesNotContain("Lower the pod's");
    }

    @Test
    void anEventOfAnEarlierPodOfThatNameCountsForNothing() {
        assertThat(only(
                                node("a"),
                                rejected("p").requests("cpu: 64").metadata("uid: later"),
                                normal(CA, "TriggeredScaleUp", "1->2", 30).about("Pod", "p"))
                        .grounds()
                        .autoscaler())
                .isNull();
    }
}
