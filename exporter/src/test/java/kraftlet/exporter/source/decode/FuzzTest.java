package kraftlet.exporter.source.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.source.dump.ManifestReader;
import kraftlet.exporter.source.kinds.Body;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Damages the objects of the incidents, and feeds them to every reader. Each must give a result or a clear error. For a
 * longer or another run, set {@code -Dfuzz.rounds} and {@code -Dfuzz.seed}; a failure names the seed that repeats it.
 */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1500);
    private static final long SEED = Long.getLong("fuzz.seed", 0);
    private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final List<String> VALUES = List.of(
            "null",
            "\"\"",
            "-1",
            "1e400",
            "99999999999999999999",
            "true",
            "[]",
            "{}",
            "[[{}]]",
            "[null, {}]",
            "[\"a\"]",
            "{\"<<\": [{\"name\": 1}]}",
            "\"9999-12-31T23:59:59Z\"",
            "\"\\ud800\\n\"",
            "\"exec: \\\"\"");
    private static final String RARE = """
            items:
            - {kind: Job, metadata: {name: j}, spec: {parallelism: 2, completions: 3, suspend: false, template: {spec: {containers: [{name: c}]}}},
               status: {active: 1, succeeded: 1, conditions: [{type: Failed, status: "False"}]}}
            - {kind: Lease, metadata: {name: kube-scheduler, namespace: kube-system}, spec: {holderIdentity: a, leaseDurationSeconds: 15, renewTime: "2026-09-14T18:59:58.000000Z"}}
            - {kind: Cluster, metadata: {name: west, labels: {compute.datumapis.com/runtime-class.unikernel: "true"}}}
            - {kind: WorkloadDeployment, metadata: {name: w, generation: 2}, spec: {workloadRef: {name: w}, scaleSettings: {minReplicas: 2}},
               status: {observedGeneration: 2, desiredReplicas: 2, replicas: 1, conditions: [{type: Available, status: "False", observedGeneration: 1}]}}
            - {kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: "2"}, scopes: [BestEffort],
                scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [a]}]}}, status: {used: {pods: "1"}}}
            - {kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, max: {cpu: "2"}, defaultRequest: {cpu: 100m}}]}}
            - {kind: ServiceAccount, metadata: {name: s}}
            - {kind: PriorityClass, metadata: {name: p}, value: 5, globalDefault: true}
            - {kind: RuntimeClass, metadata: {name: r}, overhead: {podFixed: {cpu: 250m}}, scheduling: {nodeSelector: {a: b}, tolerations: [{key: k}]}}
            - {kind: PodDisruptionBudget, metadata: {name: b, generation: 1}, spec: {minAvailable: 50%, selector: {}}, status: {disruptionsAllowed: 1}}
            - {kind: MutatingWebhookConfiguration, metadata: {name: m}, webhooks: [{name: w, rules: [{operations: [CREATE], apiGroups: [""], resources: [pods]}]}]}
            - {kind: ValidatingWebhookConfiguration, metadata: {name: v}, webhooks: [{name: w, objectSelector: {}, rules: [{operations: ["*"], apiGroups: ["*"], resources: ["*"]}]}]}
            - {kind: DeviceTaintRule, metadata: {name: t}, spec: {deviceSelector: {driver: d}, taint: {key: k, effect: NoSchedule}}}
            - {kind: CSIStorageCapacity, metadata: {name: c}, storageClassName: s, capacity: 1Gi, nodeTopology: {matchLabels: {a: b}}}
            - {kind: ResourceSlice, metadata: {name: s}, spec: {driver: d, pool: {name: p, generation: 1}, perDeviceNodeSelection: true, devices: [
                {name: d, nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: k, operator: Exists}]}]}, taints: [{key: k}],
                 attributes: {a: {int: 1}, b: {string: s}, c: {bool: true}}, consumesCounters: [{counterSet: c}]}]}}
            - {kind: ResourceClaim, metadata: {name: c}, spec: {devices: {requests: [{name: r, firstAvailable: [{deviceClassName: c, count: 2}]}]}},
               status: {reservedFor: [{uid: u}], allocation: {devices: {results: [{driver: d, pool: p, device: d}]}, nodeSelector: {nodeSelectorTerms: []}}}}
            """;
    private static final Map<ApiResource, List<JsonNode>> CORPUS = corpus();

    private final Pool pool = new Pool();
    private final List<ClusterObject> decoded = new ArrayList<>();

    private static Map<ApiResource, List<JsonNode>> corpus() {
        Map<ApiResource, List<JsonNode>> corpus = new EnumMap<>(ApiResource.class);
        try (Stream<Path> files = Files.list(Dumps.SCENARIOS.resolveSibling("incidents"))) {
            Stream.concat(
                            files.filter(file -> file.toString().endsWith(".yaml"))
                                    .sorted()
                                    .map(Scratch::read),
                            Stream.of(RARE))
                    .flatMap(dump -> Json.yaml(dump).get("items").values().stream())
                    .forEach(item -> {
                        ApiResource resource =
                                ApiResource.of("", item.get("kind").asString());
                        if (resource != null) {
                            corpus.computeIfAbsent(resource, unused -> new ArrayList<>())
                                    .add(item);
                        }
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return corpus;
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static JsonNode damageValue(JsonNode original, Random random) {
        JsonNode copy = original.deepCopy();
        List<ObjectNode> mappings = Dumps.mappings(copy);
        mappings.removeIf(ObjectNode::isEmpty);
        ObjectNode victim = any(mappings, random);
        victim.set(any(List.copyOf(victim.propertyNames()), random), Json.parse(any(VALUES, random)));
        return copy;
    }

    private static byte[] damageBytes(byte[] original, Random random) {
        byte[] bytes = original.clone();
        int at = random.nextInt(bytes.length);
        switch (random.nextInt(4)) {
            case 0 -> bytes[at] = (byte) random.nextInt(256);
            case 1 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 2 -> {
                int from = random.nextInt(bytes.length);
                System.arraycopy(
                        original, from, bytes, at, Math.min(random.nextInt(16), bytes.length - Math.max(from, at)));
            }
            default -> {
                return Arrays.copyOf(bytes, at);
            }
        }
        return bytes;
    }

    private static byte[] damageText(JsonNode object, Function<JsonNode, String> writer, Random random) {
        return random.nextBoolean()
                ? writer.apply(damageValue(object, random)).getBytes(UTF_8)
                : damageBytes(writer.apply(object).getBytes(UTF_8), random);
    }

    private interface Round {
        /** Whether the damaged object was still read. */
        boolean run(KindReader kind, JsonNode object, Random random);
    }

    private static void fuzz(Predicate<KindReader> wanted, Round round) {
        List<KindReader> kinds = Kinds.ALL.stream().filter(wanted).toList();
        int read = 0;
        for (long seed = SEED; seed < SEED + ROUNDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            KindReader kind = any(kinds, random);
            try {
                read += round.run(kind, any(CORPUS.get(kind.resource()), random), random) ? 1 : 0;
            } catch (BadInputException | SyntaxException e) {
                assertThat(e.getMessage())
                        .as("-Dfuzz.seed=%d", seed)
                        .isNotBlank()
                        .doesNotContain("Exception");
            } catch (RuntimeException | StackOverflowError e) {
                throw new AssertionError("-Dfuzz.seed=" + seed, e);
            }
        }
        // A run in which everything is refused, or nothing, has not reached the decoders.
        assertThat(read).isStrictlyBetween(ROUNDS / 20, ROUNDS);
    }

    private boolean stream(KindReader kind, boolean list, String contentType, byte[] bytes) {
        decoded.clear();
        Consumer<Fields> decode = object -> {
            boolean unused = kind.isWanted(object);
            decoded.add(kind.decode(kind.key(object), object, pool));
        };
        Body body = list
                ? Body.ofList(kind, decode, skipped -> {})
                : Body.ofWatch(kind, event -> decode.accept(event.object("object")), skipped -> {});
        body.begin(contentType);
        body.feed(bytes, 0, bytes.length);
        return list ? body.metadata().has("resourceVersion") && !decoded.isEmpty() : !decoded.isEmpty();
    }

    private static String jsonBody(boolean list, JsonNode object) {
        return list
                ? "{\"metadata\": {\"resourceVersion\": \"7\"}, \"items\": [" + object + "]}"
                : "{\"type\": \"ADDED\", \"object\": " + object + "}";
    }

    @Test
    void undamagedObjectsDecodeAlikeFromJsonAndProtobuf() {
        assertThat(CORPUS).containsOnlyKeys(ApiResource.values());
        for (KindReader kind : Kinds.ALL) {
            for (JsonNode object : CORPUS.get(kind.resource())) {
                assertThat(stream(kind, true, "", jsonBody(true, object).getBytes(UTF_8)))
                        .isTrue();
                List<ClusterObject> fromJson = List.copyOf(decoded);
                if (kind.hasProtobuf()) {
                    assertThat(stream(
                                    kind,
                                    false,
                                    PROTOBUF,
                                    ProtobufWriter.watch(ProtobufWriter.message(kind.schema(), object))))
                            .isTrue();
                    assertThat(decoded).isEqualTo(fromJson);
                }
            }
        }
    }

    @Test
    void damagedJsonFromTheApiServerIsReadOrRefused() {
        fuzz(kind -> true, (kind, object, random) -> {
            boolean list = random.nextBoolean();
            return stream(kind, list, "", damageText(object, damaged -> jsonBody(list, damaged), random));
        });
    }

    @Test
    void damagedProtobufIsReadOrRefused() {
        fuzz(KindReader::hasProtobuf, (kind, object, random) -> {
            boolean list = random.nextBoolean();
            byte[] message = ProtobufWriter.message(kind.schema(), object);
            return stream(
                    kind,
                    list,
                    PROTOBUF,
                    damageBytes(list ? ProtobufWriter.list(message) : ProtobufWriter.watch(message), random));
        });
    }

    @Test
    void aDamagedDumpIsReadOrRefused() {
        String node = "---\n" + Dumps.node("a") + "\n";
        fuzz(
                kind -> true,
                (kind, object, random) -> Dumps.read(damageText(
                                object,
                                random.nextBoolean()
                                        ? damaged -> damaged + "\n" + node
                                        : damaged -> YAML.writeValueAsString(damaged) + node,
                                random))
                        .isReady());
    }

    @Test
    void aDamagedManifestIsReadOrRefused() {
        fuzz(
                kind -> kind.resource() == ApiResource.PODS || PodController.RESOURCES.contains(kind.resource()),
                (kind, object, random) -> {
                    byte[] manifest = damageText(
                            object, random.nextBoolean() ? JsonNode::toString : YAML::writeValueAsString, random);
                    return !ManifestReader.read(new ByteArrayInputStream(manifest), "manifest", "default")
                            .workloads()
                            .isEmpty();
                });
    }
}
