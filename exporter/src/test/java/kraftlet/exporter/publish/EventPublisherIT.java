package kraftlet.exporter.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Logged;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Events on a real API server. The exporter may read everything, and write Events only where a test lets it. */
class EventPublisherIT {
    private static final AtomicInteger NAMESPACES = new AtomicInteger();
    private static final EventPublisher.Rates QUICK =
            new EventPublisher.Rates(Duration.ofMillis(20), Duration.ofSeconds(1), Duration.ofMillis(300));

    @AutoClose
    private static ControlPlane plane;

    private final String namespace = "tenant-" + NAMESPACES.incrementAndGet();

    /** A source and a publisher, with a diagnosis at each look. */
    private static final class Replica implements AutoCloseable {
        private final Logged log = new Logged();
        private final Vertx vertx = log.of(Vertx.vertx());
        private final ApiSource source =
                new ApiSource(vertx, new ClusterConfig(plane.kubeconfig("token"), null), "test", Clock.systemUTC());
        private final EventPublisher publisher = new EventPublisher(source, this::diagnose, Clock.systemUTC(), QUICK);
        private volatile EventPublisher.Input last = diagnose();

        Replica() {
            source.follow();
            publisher.start();
        }

        private EventPublisher.Input diagnose() {
            Snapshot snapshot = source.snapshot(Instant.now());
            Diagnosis diagnosis = new Diagnosis(Diagnosis.DEFAULT.runtimes(), Duration.ZERO);
            last = new EventPublisher.Input(diagnosis.report(snapshot, Instant.now()), snapshot.inventory());
            return last;
        }

        List<Finding> findingsIn(String namespace) {
            return last.report().findings().stream()
                    .filter(finding -> finding.key().namespace().equals(namespace))
                    .toList();
        }

        @Override
        public void close() {
            publisher.close();
            source.close();
            vertx.close().await();
            log.close();
        }
    }

    @BeforeAll
    static void startControlPlane() {
        plane = ControlPlane.builder().user("exporter", "token").start();
        plane.installInstanceCrd();
        plane.api().create(Manifests.node("worker"));
        grant("Cluster", "{name: read}", "{apiGroups: ['*'], resources: ['*'], verbs: [list, watch]}");
        awaitRight("{verb: list, resource: pods}");
    }

    private static void grant(String scope, String metadata, String rule) {
        String head = "{apiVersion: rbac.authorization.k8s.io/v1, metadata: " + metadata + ", kind: " + scope;
        String role = plane.api()
                .create(head + "Role, rules: [" + rule + "]}")
                .at("/metadata/name")
                .asString();
        plane.api()
                .create(head
                        + "RoleBinding, roleRef: {kind: %sRole, name: %s}, subjects: [{kind: User, name: exporter}]}"
                                .formatted(scope, role));
    }

    /** The API server learns of a binding a moment after it has stored it. */
    private static void awaitRight(String attributes) {
        JsonNode review = Json.yaml("spec: {user: exporter, resourceAttributes: " + attributes + "}");
        Wait.patiently()
                .until(() -> plane.api()
                        .post("/apis/authorization.k8s.io/v1/subjectaccessreviews", review)
                        .at("/status/allowed")
                        .asBoolean());
    }

    private void allowWrites() {
        grant(
                "",
                "{name: publish, namespace: " + namespace + "}",
                "{apiGroups: [''], resources: [events], verbs: [create, patch]}");
        awaitRight("{verb: create, resource: events, namespace: " + namespace + "}");
    }

    private void addStuck(ObjectNode pod) {
        plane.api()
                .patchStatus(
                        plane.api().create(pod),
                        Manifests.rejectedSince(Instant.now().minusSeconds(600), "no node fits"));
    }

    private List<JsonNode> events() {
        return plane.api()
                .get("/api/v1/namespaces/" + namespace + "/events")
                .path("items")
                .valueStream()
                .toList();
    }

    private String describe(String object) {
        return Command.of("kubectl", "--kubeconfig", plane.kubeconfig(), "describe", "-n", namespace, object)
                .run()
                .output();
    }

    @Test
    void twoReplicasMakeOneEventOnEachInstanceOrElseOnItsPod() {
        plane.api().create(Manifests.namespace(namespace, "orchard"));
        allowWrites();
        plane.api().create(Manifests.instance(namespace, "web"));
        addStuck(Manifests.instancePod(namespace, "web"));
        addStuck(Manifests.instancePod(namespace, "bare"));
        addStuck(Manifests.pod(namespace, "not-an-instance"));
        try (Replica first = new Replica();
                Replica second = new Replica()) {
            int count = Wait.patiently()
                    .until(this::events, all -> all.size() >= 2)
                    .get(0)
                    .path("count")
                    .asInt();
            Wait.patiently().until(() -> events().get(0).path("count").asInt() > count + 1);

            assertThat(events())
                    .map(event -> event.at("/involvedObject/kind").asString() + " "
                            + event.at("/involvedObject/name").asString())
                    .containsExactlyInAnyOrder("Instance web", "Pod bare");
            String message = Wait.patiently().until(() -> first.findingsIn(namespace), all -> !all.isEmpty()).stream()
                    .filter(finding -> finding.tenancy() != null)
                    .findFirst()
                    .orElseThrow()
                    .blame()
                    .consumerMessage();
            for (String object : List.of("instance/web", "pod/bare")) {
                assertThat(describe(object).lines())
                        .filteredOn(line -> line.contains("InstanceStuck"))
                        .singleElement()
                        .asString()
                        .contains("Warning", "kraftlet-exporter", message);
            }
            assertThat(second.last.inventory().events())
                    .as("its own Events are no evidence")
                    .isEmpty();
        }
    }

    @Test
    void anEventThatExpiredIsMadeAgainUntilTheInstanceRuns() {
        plane.api().create(Manifests.namespace(namespace, "orchard"));
        allowWrites();
        addStuck(Manifests.instancePod(namespace, "web"));
        addStuck(Manifests.instancePod(namespace, "witness"));
        try (Replica replica = new Replica()) {
            Wait.patiently().until(() -> events().size() == 2);
            dropEvents();
            Wait.patiently().until(() -> events().size() == 2);

            plane.api().patchStatus(Manifests.pod(namespace, "web"), "phase: Succeeded");
            Wait.patiently().until(() -> replica.findingsIn(namespace).size() == 1);
            awaitTwoRenewals();
            dropEvents();
            awaitTwoRenewals();
            assertThat(events())
                    .singleElement()
                    .matches(
                            event -> event.at("/involvedObject/name").asString().equals("witness"));
        }
    }

    @Test
    void anOwnerIsToldTheCauseAndTheFaultAndThenOfTheRecoveryButNotOfADeletion() {
        plane.api().create(Manifests.namespace(namespace, "orchard"));
        allowWrites();
        addStuck(Manifests.instancePod(namespace, "web"));
        addStuck(Manifests.instancePod(namespace, "deleted"));
        try (Replica replica = new Replica()) {
            assertThat(Wait.patiently().until(this::events, all -> all.size() == 2))
                    .map(event -> event.at("/metadata/labels"))
                    .containsOnly(
                            Json.yaml("{kraftlet-exporter/cause: runtime_missing, kraftlet-exporter/fault: platform}"));

            plane.api().delete(Manifests.pod(namespace, "deleted"));
            plane.api()
                    .post(
                            KubeApi.path(Manifests.pod(namespace, "web")) + "/binding",
                            Json.yaml("{metadata: {name: web}, target: {name: worker}}"));
            plane.api().patchStatus(Manifests.pod(namespace, "web"), "phase: Running");

            assertThat(Wait.patiently().until(this::events, all -> all.size() > 2))
                    .filteredOn(event -> event.path("type").asString().equals("Normal"))
                    .map(event -> event.at("/involvedObject/name").asString() + " "
                            + event.path("reason").asString())
                    .containsExactly("web InstanceRecovered");
        }
    }

    @Test
    void namespacesThatAreBeingDeletedAreNotWrittenToAndDelayNobody() {
        List<ObjectNode> doomed = IntStream.range(0, 40)
                .mapToObj(i -> Manifests.namespace(namespace + "-" + i))
                .toList();
        for (ObjectNode one : doomed) {
            addStuck(Manifests.instancePod(
                    plane.api().create(one).at("/metadata/name").asString(), "web"));
            plane.api().beginDeleting(one);
        }
        plane.api().create(Manifests.namespace(namespace, "orchard"));
        allowWrites();
        addStuck(Manifests.instancePod(namespace, "web"));
        try (Replica replica = new Replica()) {
            Wait.patiently().until(() -> events().size() == 1);
            awaitTwoRenewals();

            assertThat(replica.findingsIn(namespace + "-0")).hasSize(1);
            assertThat(replica.log.complaints()).isEmpty();
        }
    }

    private void dropEvents() {
        plane.api().delete("/api/v1/namespaces/" + namespace + "/events");
    }

    private void awaitTwoRenewals() {
        Instant after = Instant.now().plus(QUICK.renewal());
        Wait.patiently()
                .until(() -> events().stream()
                        .anyMatch(event -> Instant.parse(
                                        event.path("lastTimestamp").asString())
                                .isAfter(after)));
    }

    @Test
    void aRefusedWriteWarnsOnceHarmsNothingAndSucceedsWhenAllowed() {
        plane.api().create(Manifests.namespace(namespace, "orchard"));
        addStuck(Manifests.instancePod(namespace, "web"));
        try (Replica replica = new Replica()) {
            Wait.patiently().until(() -> !replica.log.complaints().isEmpty());
            addStuck(Manifests.instancePod(namespace, "later"));
            Wait.patiently().until(() -> replica.findingsIn(namespace).size() == 2);
            Wait.throughout(
                    QUICK.renewal(),
                    () -> assertThat(replica.last.report().isStale()).isFalse());

            allowWrites();
            Wait.patiently().until(() -> events().size() == 2);
            assertThat(replica.log.complaints()).singleElement().asString().contains("Cannot publish", "403");
        }
    }
}
