package kraftlet.exporter.questions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.dump.ManifestReader;

/** Manifests, and questions about them. Every node has 4 cpu and 8Gi, and every object is in the namespace apps. */
final class Asking {
    static Item kraftlet(String name) {
        return node(name)
                .labels(KRAFTLET)
                .spec("taints: [{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}]");
    }

    static Report report(Snapshot snapshot) {
        return Diagnosis.DEFAULT.report(snapshot, NOW);
    }

    static Questions questions(Snapshot snapshot) {
        return new Questions(Diagnosis.DEFAULT.runtimes(), snapshot);
    }

    /** A dump with no pod at all answers no yes. */
    static Snapshot withPod(Object... cluster) {
        return snapshot(Stream.concat(Stream.of(cluster), Stream.of(pod("done").status("phase: Succeeded")))
                .toArray());
    }

    static Manifest manifest(String kind, Pod pod, List<Claim> claimTemplates) {
        PodTemplate template = PodTemplate.of(kind, pod, 1, claimTemplates);
        return new Manifest(List.of(template), List.of(), List.of(), Map.of(), List.of(), List.of());
    }

    static final String ONE_CPU = "containers: [{name: app, image: v1, resources: {requests: {cpu: 1}}}]";

    static String deployment(String name, String spec, String podSpec) {
        return workload("Deployment", name, spec, podSpec);
    }

    static String workload(String kind, String name, String spec, String podSpec) {
        return "{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s, selector: {matchLabels: {app: %2$s}}, template: {metadata: {labels: {app: %s}}, spec: {%s}}}}\n---\n"
                .formatted(kind, name, spec, name, podSpec);
    }

    static String web(int replicas, String podSpec) {
        return deployment("web", "replicas: " + replicas, podSpec);
    }

    static String claim(String name, String className) {
        return "{metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: %s}}"
                .formatted(name, className.isEmpty() ? "null" : className);
    }

    static String cpu(String amount) {
        return ONE_CPU.replace("cpu: 1", "cpu: " + amount);
    }

    static Item replica(int number, String node, String podSpec) {
        return running("web-abc-" + number, node)
                .labels("app: web, pod-template-hash: abc")
                .ownedBy("ReplicaSet", "web-abc")
                .spec(podSpec);
    }

    static Item quota(String hard) {
        return object("ResourceQuota", "q").spec("hard: {" + hard + "}");
    }

    static Manifest read(String manifest) {
        return ManifestReader.read(new ByteArrayInputStream(manifest.getBytes(UTF_8)), "manifest", "apps");
    }

    static List<FitAnswer> answers(String manifest, Snapshot snapshot) {
        return new Questions(Diagnosis.DEFAULT.runtimes(), snapshot)
                .fit(Diagnosis.DEFAULT.report(snapshot, NOW), read(manifest), Scenario.AS_IT_IS);
    }

    static List<FitAnswer> answers(String manifest, Object... cluster) {
        return answers(manifest, withPod(cluster));
    }

    static FitAnswer fit(String manifest, Object... cluster) {
        return answers(manifest, cluster).get(0);
    }

    static void assertNo(FitAnswer answer, Cause cause, String... words) {
        assertThat(answer).extracting(FitAnswer::outcome, FitAnswer::cause).containsExactly(Outcome.NO, cause);
        assertThat(answer.words().explanation()).contains(words);
    }

    private Asking() {}
}
