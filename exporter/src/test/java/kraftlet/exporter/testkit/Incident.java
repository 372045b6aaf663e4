package kraftlet.exporter.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The incident: five nodes, none of them a kraftlet, and three instances that have waited for four days. */
public record Incident(List<JsonNode> pods, Instant since) {
    public static final String NAMESPACE = "ns-a1";
    public static final String PROJECT = "orchard";
    public static final Duration AGE = Duration.ofDays(4);

    /** Has the control plane's scheduler reject the pods, then backdates its verdict. */
    public static Incident rejectedByScheduler(KubeApi api) {
        Incident incident = create(api);
        for (JsonNode pod : incident.pods) {
            JsonNode verdict = Wait.patiently()
                    .until(
                            () -> api.get(KubeApi.path(pod)).at("/status/conditions/0"),
                            condition -> condition.path("reason").asString("").equals("Unschedulable"));
            api.patchStatus(
                    pod,
                    Manifests.rejectedSince(
                            incident.since, verdict.required("message").asString()));
        }
        return incident;
    }

    /** Writes the scheduler's verdict itself, for a control plane that has no scheduler. */
    public static Incident staged(KubeApi api) {
        Incident incident = create(api);
        String message = "0/5 nodes are available: 2 node(s) didn't match Pod's node affinity/selector, "
                + "3 node(s) had untolerated taint(s).";
        incident.pods.forEach(pod -> api.patchStatus(pod, Manifests.rejectedSince(incident.since, message)));
        return incident;
    }

    private static Incident create(KubeApi api) {
        for (String name : List.of("control-0", "control-1", "control-2")) {
            ObjectNode node = Manifests.node(name);
            node.withArray("/spec/taints")
                    .add(Json.yaml("{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}"));
            api.create(node);
        }
        api.create(Manifests.node("worker-0"));
        api.create(Manifests.node("worker-1"));
        api.create(Manifests.namespace(NAMESPACE, PROJECT));
        List<JsonNode> pods = Stream.of("web-0", "web-1", "web-2")
                .map(name -> api.create(Manifests.instancePod(NAMESPACE, name)))
                .toList();
        return new Incident(pods, Instant.now().minus(AGE).truncatedTo(ChronoUnit.SECONDS));
    }
}
