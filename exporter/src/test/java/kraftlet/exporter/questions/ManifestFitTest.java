package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.questions.Asking.ONE_CPU;
import static kraftlet.exporter.questions.Asking.answers;
import static kraftlet.exporter.questions.Asking.cpu;
import static kraftlet.exporter.questions.Asking.deployment;
import static kraftlet.exporter.questions.Asking.fit;
import static kraftlet.exporter.questions.Asking.kraftlet;
import static kraftlet.exporter.questions.Asking.manifest;
import static kraftlet.exporter.questions.Asking.questions;
import static kraftlet.exporter.questions.Asking.read;
import static kraftlet.exporter.questions.Asking.report;
import static kraftlet.exporter.questions.Asking.web;
import static kraftlet.exporter.questions.Asking.withPod;
import static kraftlet.exporter.questions.Asking.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;

/** A manifest's workloads together, with their schedulers and autoscalers. */
class ManifestFitTest {
    @Test
    void anotherSchedulerMustBeSeenToRun() {
        String manifest = web(1, ONE_CPU + ", schedulerName: batch-scheduler");
        Function<Integer, Item> lease = age -> object("Lease", "batch-scheduler")
                .metadata("namespace: kube-system")
                .spec("holderIdentity: a, renewTime: " + ago(age));
        Item placed = running("job", "a").spec("schedulerName: batch-scheduler");
        Item ignored = pod("later").metadata("creationTimestamp: " + ago(600)).spec("schedulerName: batch-scheduler");

        assertThat(fit(manifest, node("a")).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(fit(manifest, node("a"), lease.apply(5)).fits()).isTrue();
        assertThat(fit(manifest, node("a"), placed).fits()).isTrue();
        assertThat(fit(manifest, node("a"), placed, lease.apply(600)).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(fit(manifest, node("a"), placed, ignored).outcome()).isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void anAutoscalerInTheManifestRaisesTheReplicas() {
        String autoscaler =
                "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {minReplicas: 5, maxReplicas: 9, scaleTargetRef: {kind: Deployment, name: web}}}\n---\n";

        assertThat(fit(autoscaler + web(1, ONE_CPU), node("a")))
                .extracting(FitAnswer::outcome, FitAnswer::replicas)
                .containsExactly(Outcome.NO, 5);
    }

    @Test
    void workloadsAreJudgedTogether() {
        List<FitAnswer> tooMany = answers(web(3, ONE_CPU) + deployment("api", "replicas: 3", ONE_CPU), node("a"));

        assertThat(tooMany)
                .extracting(FitAnswer::copies, FitAnswer::estimate)
                .containsExactly(tuple(3, false), tuple(1, false));
        assertThat(tooMany.get(1).needed().count()).isOne();
        assertThat(answers(web(4, cpu("250m")) + deployment("api", "replicas: 2", cpu("2")), node("a"), node("b")))
                .allMatch(answer -> answer.fits() && !answer.estimate());
        assertThat(answers(web(2, cpu("2")) + deployment("api", "replicas: 1", cpu("4")), node("a"), node("b")))
                .as("the scheduler spreads the small pods, and so leaves no node for the large one")
                .anyMatch(answer -> answer.outcome() == Outcome.NO && answer.estimate());
    }

    @Test
    void theNodesNeededAreInTheZoneThatHoldsTheSpreadBack() {
        String spread = ONE_CPU
                + ", topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]";
        Item large = node("a").labels("zone: east").status("allocatable: {cpu: 64, memory: 8Gi, pods: 110}");

        assertThat(fit(web(20, spread), large, node("b").labels("zone: west")).needed())
                .isEqualTo(new FitAnswer.MoreNodes(2, "b"));
    }

    @Test
    void aPartnerMayComeLaterInTheManifest() {
        String beside = ONE_CPU
                + ", affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}";

        assertThat(answers(web(2, beside) + deployment("cache", "replicas: 1", ONE_CPU), node("a"), node("b")))
                .allMatch(FitAnswer::fits);
    }

    @Test
    void aWorkloadIsJudgedByItsLargestPlacementAndKeepsItsInstances() {
        String workload = """
                apiVersion: compute.datumapis.com/v1alpha
                kind: Workload
                metadata: {name: shop}
                spec:
                  template: {spec: {runtime: {class: unikernel, resources: {instanceType: datumcloud-d1-standard-2}, sandbox: {containers: [{name: app, image: v1}]}}}}
                  placements: [{cityCodes: [DFW], scaleSettings: {minReplicas: 2}}, {locations: [{name: b}], scaleSettings: {minReplicas: 4}}]
                """;
        Item kraftlet = node("k").labels(KRAFTLET);
        Item pod = running("shop-0", "k").labels(MANAGED).requests("cpu: 1");

        assertThat(fit(workload, kraftlet, pod))
                .extracting(FitAnswer::replicas, FitAnswer::copies)
                .containsExactly(4, 3);
        assertThat(fit(workload, kraftlet, pod, instance("shop-0").labels("compute.datumapis.com/workload-name: shop"))
                        .fits())
                .isTrue();
    }

    @Test
    void aPostedManifestEndsWhenItsClientHasGoneOrItTakesTooMuchWork() {
        String terms = IntStream.range(0, 100)
                .mapToObj(i -> "{topologyKey: k" + i + ", labelSelector: {}}")
                .collect(Collectors.joining(", "));
        String spec =
                "containers: [{name: app, image: v1}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ["
                        + terms + "]}}";
        Manifest costly = read(IntStream.range(0, 100)
                .mapToObj(i -> deployment("d" + i, "replicas: 1", spec))
                .collect(Collectors.joining()));
        Snapshot snapshot =
                withPod(IntStream.range(0, 500).mapToObj(i -> node("n" + i)).toArray());
        Report report = Diagnosis.DEFAULT.report(snapshot, NOW);
        Questions questions = new Questions(Diagnosis.DEFAULT.runtimes(), snapshot);
        AtomicInteger asked = new AtomicInteger();

        assertThatThrownBy(() -> questions.fit(report, costly, Scenario.AS_IT_IS, () -> false))
                .hasMessageContaining("more work than the limit");
        assertThatThrownBy(() -> questions.fit(
                        report, read(web(1, spec)), Scenario.AS_IT_IS, () -> asked.incrementAndGet() > 100))
                .hasMessageContaining("client has gone");
        assertThat(asked).hasValue(101);
    }
}
