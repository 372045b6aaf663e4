package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.SCENARIOS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.source.decode.Framer;
import kraftlet.exporter.source.decode.JsonFramer;
import kraftlet.exporter.source.decode.Limits;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.kinds.Kinds;
import kraftlet.exporter.testkit.Json;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class StreamPropertiesTest {
    private static final List<JsonNode> DUMPS = load();

    private static List<JsonNode> load() {
        List<JsonNode> dumps = new ArrayList<>();
        try (Stream<Path> files = Files.list(SCENARIOS)) {
            for (Path file : files.filter(one -> one.toString().endsWith(".yaml"))
                    .sorted()
                    .toList()) {
                dumps.add(Json.yaml(Files.readString(file)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return dumps;
    }

    private static final class Frames implements Framer.Listener {
        final List<String> seen = new ArrayList<>();

        @Override
        public void object(byte[] bytes, int offset, int length) {
            seen.add(new String(bytes, offset, length, UTF_8));
        }

        @Override
        public void oversized() {
            seen.add("oversized");
        }
    }

    private static void feed(JsonFramer framer, String text, Random random, int largestPiece) {
        byte[] bytes = text.getBytes(UTF_8);
        for (int at = 0; at < bytes.length; ) {
            int end = Math.min(bytes.length, at + 1 + random.nextInt(largestPiece));
            framer.feed(bytes, at, end);
            at = end;
        }
    }

    @Property(seed = "7", tries = 300)
    void framesAreTheSameWhereverTheStreamIsCut(
            @ForAll @Size(max = 5)
                    List<@StringLength(max = 8) @Chars({'{', '}', '[', ']', '"', '\\', ',', 'é', '\n'}) String> texts,
            @ForAll long seed) {
        List<String> objects = texts.stream()
                .map(text -> Json.tree(Map.of(text, List.of(Map.of("k", text)))).toString())
                .toList();
        String token = Json.tree(String.join("", texts)).toString();
        Frames listed = new Frames();
        Frames watched = new Frames();
        JsonFramer list = JsonFramer.ofList(listed);
        JsonFramer watch = JsonFramer.ofStream(watched);

        feed(
                list,
                "{\"items\": [" + String.join(" ,\n", objects) + "], \"metadata\": {\"continue\": " + token
                        + ", \"more\": {}}}",
                new Random(seed),
                12);
        feed(watch, String.join("\n", objects), new Random(seed), 12);

        assertThat(listed.seen).isEqualTo(objects).isEqualTo(watched.seen);
        assertThat(list.isCut() || watch.isCut()).isFalse();
        assertThat(Json.parse(new String(list.envelope(), UTF_8))
                        .at("/metadata/continue")
                        .toString())
                .isEqualTo(token);
    }

    @Test
    void anOversizedObjectIsPassedOverAndTheRestGoOn() {
        Frames frames = new Frames();
        JsonFramer framer = JsonFramer.ofStream(frames);

        feed(framer, "{\"a\": \"" + "x".repeat(Limits.OBJECT_SIZE) + "\"}\n{}\n{\"cut", new Random(1), 1 << 16);

        assertThat(frames.seen).containsExactly("oversized", "{}");
        assertThat(framer.isCut()).isTrue();
    }

    /** Found by fuzzing: these bytes look like UTF-32, whose reader threw an error that nothing caught. */
    @Test
    void anObjectWithStrayNulsIsASyntaxError() {
        byte[] object = "{\0\0\0\"apiVersion\": 1}".getBytes(UTF_8);

        assertThatThrownBy(() -> Kinds.anyObject().readJson(object, 0, object.length))
                .isInstanceOf(SyntaxException.class);
    }

    private static List<Finding> findings(JsonNode dump) {
        return Diagnosis.DEFAULT
                .report(Dumps.read(dump.toString().getBytes(UTF_8)), NOW)
                .findings();
    }

    @Property(seed = "8", tries = 200)
    void theOrderOfFieldsAndObjectsChangesNoWord(@ForAll long seed) {
        Random random = new Random(seed);
        JsonNode original = DUMPS.get(random.nextInt(DUMPS.size()));
        ObjectNode shuffled = (ObjectNode) original.deepCopy();
        List<JsonNode> items = new ArrayList<>(shuffled.get("items").values());
        Collections.shuffle(items, random);
        shuffled.putArray("items").addAll(items);
        for (ObjectNode object : Dumps.mappings(shuffled)) {
            List<String> names = new ArrayList<>(object.propertyNames());
            Collections.shuffle(names, random);
            names.forEach(name -> object.set(name, object.remove(name)));
        }

        assertThat(findings(shuffled)).isEqualTo(findings(original));
    }

    @Test
    void aDamagedDumpGivesAReportOrAClearError() {
        Random random = new Random(9);
        Map<Outcome, Long> outcomes = Stream.generate(() -> judgeDamaged(random))
                .limit(1000)
                .collect(Collectors.groupingBy(outcome -> outcome, Collectors.counting()));

        assertThat(outcomes)
                .containsOnlyKeys(Outcome.values())
                .allSatisfy((outcome, count) -> assertThat(count).isGreaterThan(30));
    }

    private enum Outcome {
        FINDINGS,
        NO_FINDINGS,
        REFUSED
    }

    private static Outcome judgeDamaged(Random random) {
        JsonNode dump = DUMPS.get(random.nextInt(DUMPS.size())).deepCopy();
        List<String> damage = List.of(
                "null", "\"\"", "-1", "1e400", "true", "[]", "{}", "[[{}]]", "[null, {}]", "\"9999-12-31T23:59:59Z\"");
        List<ObjectNode> objects = Dumps.mappings(dump);
        objects.removeIf(ObjectNode::isEmpty);
        ObjectNode victim = objects.get(random.nextInt(objects.size()));
        victim.set(
                List.copyOf(victim.propertyNames()).get(random.nextInt(victim.size())),
                Json.parse(damage.get(random.nextInt(damage.size()))));

        try {
            List<Finding> findings = findings(dump);
            assertThat(findings)
                    .allSatisfy(
                            finding -> assertThat(finding.words().explanation()).isNotBlank());
            return findings.isEmpty() ? Outcome.NO_FINDINGS : Outcome.FINDINGS;
        } catch (BadInputException e) {
            assertThat(e).hasMessageStartingWith("dump");
            return Outcome.REFUSED;
        }
    }
}
