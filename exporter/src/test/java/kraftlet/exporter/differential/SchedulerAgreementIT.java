package kraftlet.exporter.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** The narrowing against the real kube-scheduler, on seeded random clusters. */
class SchedulerAgreementIT {
    private static final int CASES = Integer.getInteger("differential.cases", 270);
    private static final long SEED = Long.getLong("differential.seed", 1);

    // The scheduler tries every pod on every node, so a control plane's work grows with the square of this.
    private static final int CASES_A_CONTROL_PLANE = 500;

    private static final String NO_HINT = "rejected";
    private static final Pattern OPTIONAL_KINDS = Pattern.compile("CSI.*|DeviceClass|ResourceSlice|ResourceClaim");

    private final List<String> disagreements = new ArrayList<>();
    private final Map<Cause, Integer> causes = new EnumMap<>(Cause.class);
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);

    @Test
    void findsAFittingNodeExactlyWhenTheSchedulerBindsThePod() {
        for (int first = 0; first < CASES; first += CASES_A_CONTROL_PLANE) {
            compare(IntStream.range(first, Math.min(CASES, first + CASES_A_CONTROL_PLANE))
                    .mapToObj(number -> new Case(SEED, number))
                    .toList());
        }
        System.out.printf(
                "%d cases of seed %d, %d disagreements, by cause: %s%n", CASES, SEED, disagreements.size(), causes);

        assertThat(disagreements).as("disagreements with seed %d", SEED).isEmpty();
        // With no disagreement, the last of these is the pods that were bound and the others those that were not.
        assertThat(causes)
                .containsOnlyKeys(
                        Cause.NO_MATCHING_NODE,
                        Cause.EXCEEDS_NODE_SIZE,
                        Cause.VOLUME,
                        Cause.POD_AFFINITY,
                        Cause.UNTOLERATED_TAINT,
                        Cause.NODES_NOT_READY,
                        Cause.NODES_CORDONED,
                        Cause.INSUFFICIENT_CAPACITY,
                        Cause.HOST_PORT_CONFLICT,
                        Cause.TOPOLOGY_SPREAD,
                        Cause.POD_ANTI_AFFINITY,
                        Cause.DEVICE_CLAIM,
                        Cause.UNKNOWN);
        assertThat(features).containsExactly(Feature.values());
    }

    private void compare(List<Case> cases) {
        Trial trial = Trial.of(cases);
        Map<String, String> said = new HashMap<>();
        trial.verdicts().forEach((name, verdict) -> said.put(name, verdict.bound() ? NO_HINT : verdict.words()));
        Map<String, String> whereNeeded = new HashMap<>(said);
        cases.stream()
                .filter(one -> !one.features.contains(Feature.UNJUDGED_SELECTOR))
                .forEach(one -> whereNeeded.put(one.name, NO_HINT));
        Map<String, Finding> findings = diagnose(trial.objects(), whereNeeded);
        Map<String, Finding> withoutOptionalKinds = diagnose(
                trial.objects().stream()
                        .filter(object -> !OPTIONAL_KINDS
                                .matcher(object.get("kind").asString())
                                .matches())
                        .toList(),
                said);
        for (Case one : cases) {
            assertThat(findings).containsKey(one.name);
            Finding finding = findings.get(one.name);
            Trial.Verdict verdict = trial.verdicts().get(one.name);
            if (verdict.bound() != (finding.cause() == Cause.UNKNOWN)) {
                Path dump = dump(trial.objects().stream().filter(one::owns).toList());
                disagreements.add("%n%s%n  scheduler: %s%n  diagnosis: %s, %s"
                        .formatted(dump, verdict.words(), finding.cause(), finding.words()));
            }
            Finding onItsWord = withoutOptionalKinds.get(one.name);
            if (!verdict.bound() && onItsWord.cause() == Cause.UNKNOWN) {
                disagreements.add("%n%s, without the optional kinds%n  scheduler: %s%n  diagnosis: %s"
                        .formatted(one.name, verdict.words(), onItsWord.words()));
            }
            causes.merge(finding.cause(), 1, Integer::sum);
            features.addAll(one.features);
        }
    }

    /** Marks every subject as rejected, in the words given for its case: where a node fits, the cause is unknown. */
    private static Map<String, Finding> diagnose(List<ObjectNode> objects, Map<String, String> words) {
        Instant now = Instant.now();

        objects.stream()
                .filter(object -> Case.nameOf(object).equals(Case.SUBJECT))
                .forEach(subject -> {
                    subject.withObject("/status").setAll(Json.yaml(Manifests.rejectedSince(now, NO_HINT)));
                    subject.withObject("/status/conditions/0")
                            .put(
                                    "message",
                                    words.get(subject.at("/metadata/namespace").asString()));
                });
        return Diagnosis.DEFAULT.report(DumpReader.read(dump(objects)).snapshot(now), now).findings().stream()
                .filter(finding -> finding.key().name().equals(Case.SUBJECT))
                .collect(Collectors.toMap(finding -> finding.key().namespace(), finding -> finding));
    }

    private static Path dump(List<ObjectNode> objects) {
        return Scratch.file(
                "dump.json",
                Json.tree(Map.of("apiVersion", "v1", "kind", "List", "items", objects))
                        .toPrettyString());
    }
}
