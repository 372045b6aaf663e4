package kraftlet.exporter.diagnosis.rules.waiting;

import static kraftlet.exporter.diagnosis.rules.waiting.Cases.warning;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.running;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodRefusedTest {
    private static final String QUOTA = "pods \"x\" is forbidden: exceeded quota: budget, requested: pods=1";
    private static final String FAILURE = "conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate,"
            + " message: '" + QUOTA + "', lastTransitionTime: " + ago(1800) + "}]";

    private static Item controller(String kind, String name, String spec, String status) {
        return object(kind, name).metadata("uid: " + name).spec(spec).status(status);
    }

    private static String refused(String kind, String name, String message, long secondsAgo) {
        return warning("controller", "FailedCreate", message, secondsAgo)
                .repeatedSince(3000)
                .about(kind, name);
    }

    private static Item made(String name, String kind, String owner, long secondsAgo) {
        return running(name, "a").ownedBy(kind, owner).metadata("creationTimestamp: " + ago(secondsAgo));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            forbidden: exceeded quota: budget, requested: cpu=1                      | budget       | TENANT
            forbidden: failed quota: budget: must specify cpu                        | budget       | TENANT
            forbidden: violates PodSecurity "baseline:latest": hostPath              | PodSecurity  | TENANT
            forbidden: status unknown for quota: budget, resources: pods             | budget       | PLATFORM
            Internal error occurred: failed calling webhook "mesh.example": refused  | mesh.example | PLATFORM
            admission webhook "cost.example" denied the request: exceeded quota: gpu | cost.example | UNKNOWN
            error looking up service account apps/ci: serviceaccount "ci" not found  | ci           | TENANT
            pod rejected: RuntimeClass "kata" not found                              | kata         | UNKNOWN
            "x" is invalid: requests: must be less than or equal to memory limit     | LimitRange   | TENANT
            something that nobody has seen                                           | FailedCreate | UNKNOWN
            """)
    void theRefusalIsQuotedAndDecidesTheFault(String message, String detail, Fault fault) {
        Finding finding = only(
                node("a"),
                controller("Job", "j", "parallelism: 3, completions: 2", "active: 0"),
                refused("Job", "j", message, 30));

        assertThat(finding)
                .extracting(
                        Finding::cause,
                        Finding::fault,
                        Finding::podCount,
                        one -> one.words().detail())
                .containsExactly(Cause.POD_REFUSED, fault, 2, detail);
        assertThat(finding.words().explanation()).contains(message);
        assertThat(finding.durationSeconds(NOW)).isEqualTo(3000);
    }

    @Test
    void aDeploymentIsReportedOnceWithOrWithoutItsReplicaSetAndNeedsNoEvent() {
        Item deployment = controller("Deployment", "web", "replicas: 3", "replicas: 1, updatedReplicas: 1, " + FAILURE);
        Item replicaSet = controller("ReplicaSet", "web-1", "replicas: 3", "replicas: 1, " + FAILURE)
                .ownedBy("Deployment", "web");

        assertThat(List.of(
                        only(node("a"), deployment),
                        only(node("a"), replicaSet),
                        only(node("a"), deployment, replicaSet)))
                .extracting(Finding::kind, finding -> finding.key().name(), Finding::podCount, Finding::since)
                .containsOnly(tuple("Deployment", "web", 2, NOW.minusSeconds(1800)));
    }

    @Test
    void aRolloutThatIsRefusedItsExtraPodShows() {
        assertThat(only(node("a"), controller("Deployment", "web", "replicas: 2", "replicas: 2, " + FAILURE))
                        .podCount())
                .isOne();
    }

    @Test
    void aRolloutSaysWhenItsOldPodsUseTheQuota() {
        Item fresh = controller("ReplicaSet", "web-2", "replicas: 1", "replicas: 0, " + FAILURE)
                .ownedBy("Deployment", "web");
        Item old =
                controller("ReplicaSet", "web-1", "replicas: 2", "replicas: 2").ownedBy("Deployment", "web");

        assertThat(Cases.text(only(node("a"), fresh, old))).contains("own old pods", "maxUnavailable");
        assertThat(Cases.text(only(node("a"), fresh))).doesNotContain("rollout");
    }

    @Test
    void aRefusalThatIsOverIsNoFinding() {
        Item starting = controller("StatefulSet", "s", "replicas: 3", "replicas: 1");
        Map<String, List<Object>> cases = Map.of(
                "a pod was made since",
                List.of(starting, made("s-0", "StatefulSet", "s", 200), refused("StatefulSet", "s", QUOTA, 300)),
                "the very pod was made in the same second",
                List.of(
                        starting,
                        made("s-0", "StatefulSet", "s", 300),
                        refused("StatefulSet", "s", "create Pod s-0 failed", 300)),
                "the controller has stopped trying",
                List.of(
                        controller("StatefulSet", "s", "replicas: 3", "replicas: 0"),
                        refused("StatefulSet", "s", QUOTA, 2400)),
                "the Job is suspended",
                List.of(controller("Job", "j", "suspend: true", "active: 0"), refused("Job", "j", QUOTA, 30)),
                "the Job has failed",
                List.of(
                        controller("Job", "j", "parallelism: 1", "conditions: [{type: Failed, status: 'True'}]"),
                        refused("Job", "j", QUOTA, 30)),
                "the Job waits between tries",
                List.of(
                        controller("Job", "j", "parallelism: 1", "failed: 1"),
                        made("j-1", "Job", "j", 100).status("phase: Failed"),
                        refused("Job", "j", QUOTA, 200)),
                "the status lags",
                List.of(
                        controller("ReplicaSet", "r", "replicas: 1", "replicas: 0, " + FAILURE),
                        made("r-1", "ReplicaSet", "r", 1)),
                "the Event is of an earlier object of that name",
                List.of(
                        controller("Job", "j", "parallelism: 1", "active: 0").metadata("uid: later"),
                        refused("Job", "j", QUOTA, 30)));

        cases.forEach((why, items) -> assertThat(judge(Stream.concat(Stream.of(node("a")), items.stream())
                                .toArray())
                        .findings())
                .as(why)
                .isEmpty());
    }

    @Test
    void aDeploymentThatIsRefusedItsReplicaSetIsTheOwnersWithOrWithoutAnOldOne() {
        String refused =
                "conditions: [{type: Progressing, status: 'False', reason: ReplicaSetCreateError, message: 'exceeded quota: sets, requested: count/replicasets.apps=1', lastTransitionTime: "
                        + ago(1800) + "}]";
        Item old =
                controller("ReplicaSet", "web-1", "replicas: 1", "replicas: 1").ownedBy("Deployment", "web");

        assertThat(List.of(
                        only(node("a"), controller("Deployment", "web", "replicas: 1", refused)),
                        only(
                                node("a"),
                                controller("Deployment", "web", "replicas: 1", "replicas: 1, " + refused),
                                old,
                                made("web-1-a", "ReplicaSet", "web-1", 3000))))
                .allSatisfy(finding -> {
                    assertThat(finding)
                            .extracting(Finding::cause, Finding::fault)
                            .containsExactly(Cause.POD_REFUSED, Fault.TENANT);
                    assertThat(finding.words().remedy())
                            .contains("ResourceQuota sets")
                            .doesNotContain("maxUnavailable");
                });
    }
}
