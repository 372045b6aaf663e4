package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.testkit.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

class DumpReaderTest {
    private static final String BOM = "\ufeff";

    private static String clean() throws IOException {
        return Files.readString(SCENARIOS.resolve("runtime-missing-west.yaml"));
    }

    private static List<Object> objects(byte[] dump) {
        Inventory inventory = read(dump).inventory();
        return Stream.of(inventory.nodes(), inventory.pods(), inventory.namespaces(), inventory.instances())
                .<Object>flatMap(List::stream)
                .toList();
    }

    private static String block(Object tree) {
        return new YAMLMapper().writeValueAsString(tree).replaceFirst("^---\n", "");
    }

    /** A list with its keys in kubectl's order, the kind after the items. */
    private static JsonNode list(String apiVersion, String kind, List<JsonNode> items) {
        return Json.tree(new TreeMap<>(Map.of("apiVersion", apiVersion, "items", items, "kind", kind)));
    }

    private static String join(List<JsonNode> documents, Function<JsonNode, String> writer, String separator) {
        return documents.stream().map(writer).collect(Collectors.joining(separator));
    }

    static Stream<Arguments> spellings() throws IOException {
        String yaml = clean();
        JsonNode tree = Json.yaml(yaml);
        List<JsonNode> items = List.copyOf(tree.get("items").values());
        List<JsonNode> halves =
                List.of(list("v1", "List", items.subList(0, 4)), list("v1", "List", items.subList(4, items.size())));
        List<JsonNode> typed =
                items.stream()
                        .collect(Collectors.groupingBy(item -> item.get("kind").asString()))
                        .entrySet()
                        .stream()
                        .map(kind -> list(
                                kind.getValue().get(0).get("apiVersion").asString(),
                                kind.getKey() + "List",
                                kind.getValue().stream()
                                        .<JsonNode>map(item ->
                                                ((ObjectNode) item.deepCopy()).without(List.of("kind", "apiVersion")))
                                        .toList()))
                        .toList();
        String foreign = "- {apiVersion: longhorn.io/v1, kind: Node, metadata: {name: disk}, spec: {taints: 3}}\n"
                + "- {apiVersion: v1, kind: Secret, metadata: {name: s}, data: {note: 'é" + "😀".repeat(300_000)
                + "'}}\n";
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(yaml.getBytes(UTF_8));
        }
        Map<String, Object> spellings = new LinkedHashMap<>();
        spellings.put("JSON", tree.toPrettyString());
        spellings.put("block YAML", block(tree));
        spellings.put("a JSON array", tree.get("items").toString());
        spellings.put("JSON lines", join(items, JsonNode::toString, "\n"));
        spellings.put("JSON lists joined", join(halves, JsonNode::toPrettyString, ""));
        spellings.put("JSON documents", "# saved\n---\n" + join(halves, JsonNode::toString, "\n---\n") + "\n---\n");
        spellings.put("JSON, then YAML", halves.get(0) + "\n" + block(halves.get(1)));
        spellings.put(
                "YAML, then JSON",
                block(halves.get(0)) + "---\n" + halves.get(1).toPrettyString());
        spellings.put(
                "YAML documents, some empty",
                "---\n" + join(items, DumpReaderTest::block, "---\n# nothing\n---\n") + "...\n");
        spellings.put("YAML lists joined with no marker", join(halves, DumpReaderTest::block, ""));
        spellings.put("YAML objects joined with no marker", join(items, DumpReaderTest::block, ""));
        spellings.put("joined files that each have a BOM", BOM + join(halves, DumpReaderTest::block, BOM));
        spellings.put("typed lists in JSON", join(typed, JsonNode::toString, "\n"));
        spellings.put("typed lists in YAML", join(typed, DumpReaderTest::block, "---\n"));
        spellings.put("a list of lists", list("v1", "List", typed).toString());
        spellings.put("the same dump twice", yaml + "---\n" + yaml);
        spellings.put("other kinds mixed in", yaml + foreign);
        spellings.put("unquoted times", yaml.replaceAll("'(\\d{4}-[^']*Z)'", "$1"));
        spellings.put(
                "times as YAML libraries write them",
                yaml.replaceAll("'(\\d{4}-\\d\\d-\\d\\d)T([^']*)Z'", "$1 $2+00:00"));
        spellings.put("offsets without a colon", yaml.replace("T19:00:00Z", "T21:00:00+0200"));
        spellings.put("unquoted flags and numbers", yaml.replaceAll("'(true|True|False|\\d+)'", "$1"));
        spellings.put("CRLF and a BOM", BOM + yaml.replace("\n", "\r\n"));
        spellings.put("PowerShell's UTF-16", (BOM + yaml.replace("\n", "\r\n")).getBytes(UTF_16LE));
        spellings.put("UTF-16 JSON", tree.toString().getBytes(UTF_16));
        spellings.put("UTF-16 without a BOM", yaml.getBytes(UTF_16LE));
        spellings.put("gzip", gzipped.toByteArray());
        return spellings.entrySet().stream()
                .map(one -> argumentSet(
                        one.getKey(),
                        one.getValue() instanceof String text ? text.getBytes(UTF_8) : (byte[]) one.getValue()));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void givesTheCleanFilesObjects(byte[] dump) throws IOException {
        assertThat(objects(dump)).hasSize(12).containsExactlyInAnyOrderElementsOf(objects(clean().getBytes(UTF_8)));
    }

    static Stream<Arguments> broken() {
        String node = "{\"kind\": \"Node\", \"metadata\": {\"name\": \"a\"}}\n";
        String bomb = IntStream.range(1, 40)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1))
                .collect(Collectors.joining("", "a0: &a0 [x]\n", ""));
        return Stream.of(
                argumentSet(
                        "no nodes",
                        yaml(rejected("p").labels(MANAGED)),
                        "dump holds no Node, so .*kubectl get nodes,namespaces,pods -A -o yaml.*"),
                argumentSet("nothing", "", "dump holds no Node, Pod or Instance.*"),
                argumentSet(
                        "a table",
                        "NAME   STATUS\nweb-0  Pending\n",
                        "dump, line 1: expected a Kubernetes object.*-o yaml"),
                argumentSet("bad indentation", "kind: Pod\nspec:\n  a: 1\n b: 2\n", "dump, line 4: not valid YAML.*"),
                argumentSet(
                        "cut JSON", node + "{\"kind\": \"Pod\",\n\"spec\": {", "dump, line 3: the JSON is cut short"),
                argumentSet("broken YAML after JSON", node + node + "a: 1\nb: *none\n", "dump, line 4: .*alias.*"),
                argumentSet("cut YAML", "apiVersion: v1\n" + yaml(node("a")), "dump, line 4: .*cut short"),
                argumentSet(
                        "an item with no kind",
                        yaml(node("a"), "{metadata: {name: b}}"),
                        "dump, line 3: an object has no kind.*"),
                argumentSet(
                        "a bad quantity",
                        yaml(node("a"), pod("p").requests("cpu: lots")),
                        "dump, line 3: Pod apps/p: spec.containers.resources.requests.cpu: 'lots' is not a quantity.*"),
                argumentSet(
                        "a time with no zone",
                        yaml(node("a").metadata("creationTimestamp: 2026-01-01T00:00:00")),
                        "dump, line 2: Node a: metadata.creationTimestamp: .*zone.*"),
                argumentSet(
                        "a wrong type",
                        yaml(node("a").spec("taints: none")),
                        "dump, line 2: Node a: spec.taints: expected a list"),
                argumentSet("an alias bomb", bomb, "dump, line \\d+: YAML anchors and aliases expand past the limit.*"),
                argumentSet("an alias to itself", "a: &a [*a]", "dump, line 1: .*alias.*"),
                argumentSet(
                        "deep JSON",
                        "{\"a\": " + "[".repeat(20_000),
                        "dump, line 1: nesting is deeper than the limit.*"),
                argumentSet(
                        "deep YAML", "a:\n" + "- ".repeat(20_000), "dump, line 2: nesting is deeper than the limit.*"),
                argumentSet(
                        "a huge JSON value",
                        "{\"a\": \"" + "x".repeat(17 << 20),
                        "dump, line 1: an object is larger than the limit of 16 MiB"),
                argumentSet(
                        "a huge YAML value",
                        "a: " + "x ".repeat(9 << 20),
                        "dump, line 1: an object is larger than the limit of 16 MiB"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void namesTheFileTheLineAndTheCause(String dump, String message) {
        assertThatThrownBy(() -> read(dump.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageMatching(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"kind: Secret\ndata: {key: hunter2: [}", "{\"kind\": \"Secret\", \"data\": hunter2}"})
    void anErrorNeverQuotesAValue(String dump) {
        assertThatThrownBy(() -> read(dump.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void readsTheLargestAndDeepestObjectThatKubernetesStores() {
        String deep = "[".repeat(9_990) + "]".repeat(9_990);
        String dump = "{\"kind\": \"Node\", \"metadata\": {\"name\": \"a\", \"annotations\": {\"big\": \""
                + "x".repeat(3 << 20) + "\"}}, \"deep\": " + deep + "}";

        assertThat(read(dump.getBytes(UTF_8)).inventory().nodes()).hasSize(1);
    }

    @Test
    void keepsNoEnvValueCommandOrAnnotation() {
        Snapshot snapshot = snapshot(
                node("a"),
                pod("p").metadata("annotations: {note: hunter2}")
                        .spec(
                                "containers: [{name: app, command: [hunter2], args: [hunter2], env: [{name: hunter2, value: hunter2}]}]")
                        .status("""
                                containerStatuses: [
                                  {name: app, state: {waiting: {reason: RunContainerError,
                                    message: 'exec: "hunter2": stat hunter2: no such file or directory'}},
                                   lastState: {terminated: {reason: Error, startedAt: '2026-09-14T18:00:00Z', message: hunter2}}},
                                  {name: hook, state: {waiting: {reason: PostStartHookError, message: hunter2}}}]\
                                """));

        assertThat(snapshot.toString())
                .contains("RunContainerError", "exec: no such file or directory")
                .doesNotContain("hunter2");
    }
}
