package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Limits;
import kraftlet.exporter.source.decode.Memo;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.decode.Wire;
import kraftlet.exporter.source.kinds.Body;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProtobufTest {
    private static final byte[] MAGIC = "k8s\0".getBytes(UTF_8);

    private final List<String> seen = new ArrayList<>();

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] field(int number, byte[]... parts) {
        byte[] value = join(parts);
        byte[] field = new byte[CodedOutputStream.computeByteArraySize(number, value)];
        try {
            CodedOutputStream.newInstance(field).writeByteArray(number, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return field;
    }

    private static byte[] text(int number, String text) {
        return field(number, text.getBytes(UTF_8));
    }

    private static byte[] pod(String name, int padding) {
        return field(1, text(1, name), field(17, new byte[padding]));
    }

    private static byte[] wrapped(String kind, byte[]... object) {
        return join(MAGIC, field(1, text(2, kind)), field(2, object), text(3, ""), text(4, ""));
    }

    private static byte[] event(byte[] pod) {
        byte[] event = join(text(1, "ADDED"), field(2, field(1, wrapped("Pod", pod))));
        return join(ByteBuffer.allocate(4).putInt(event.length).array(), event);
    }

    private Body read(boolean list, byte[] bytes, Random random, int largestPiece) {
        seen.clear();
        Body body = list
                ? Body.ofList(
                        Kinds.of(ApiResource.PODS),
                        pod -> seen.add(pod.object("metadata").text("name")),
                        seen::add)
                : Body.ofWatch(
                        Kinds.of(ApiResource.PODS),
                        event -> seen.add(
                                event.object("object").object("metadata").text("name")),
                        seen::add);
        body.begin("application/vnd.kubernetes.protobuf;stream=watch");
        for (int at = 0; at < bytes.length; ) {
            int end = Math.min(bytes.length, at + 1 + random.nextInt(largestPiece));
            body.feed(bytes, at, end);
            at = end;
        }
        return body;
    }

    @Property(seed = "10", tries = 200)
    void objectsAreTheSameWhereverTheStreamIsCut(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> names =
                IntStream.range(0, random.nextInt(6)).mapToObj(i -> "pod-" + i).toList();
        List<byte[]> pods = names.stream()
                .map(name -> pod(name, random.nextInt(1 << random.nextInt(19))))
                .toList();
        byte[] list = wrapped(
                "PodList",
                field(1, text(2, "7"), text(3, "next")),
                join(pods.stream().map(pod -> field(2, pod)).toArray(byte[][]::new)));
        int piece = 1 << random.nextInt(17);

        assertThat(read(true, list, random, piece).metadata().text("continue")).isEqualTo("next");
        assertThat(seen).isEqualTo(names);
        assertThat(read(false, join(pods.stream().map(ProtobufTest::event).toArray(byte[][]::new)), random, piece)
                        .isCut())
                .isFalse();
        assertThat(seen).isEqualTo(names);
    }

    @Test
    void aListCutAnywhereBeforeItsLastItemEndsIsNoList() {
        byte[] list = wrapped("PodList", field(1, text(2, "7")), field(2, pod("a", 3)), field(2, pod("b", 3)));
        int trailer = 4;

        for (int length = 0; length < list.length - trailer; length++) {
            assertThat(read(true, Arrays.copyOf(list, length), new Random(1), 9).isCut())
                    .as("at %d", length)
                    .isTrue();
        }
    }

    @Test
    void aBrokenOrOversizedPodIsSkippedAndTheRestGoOn() {
        read(
                false,
                join(event(new byte[] {10, 99}), event(pod("huge", Limits.OBJECT_SIZE)), event(pod("fine", 0))),
                new Random(1),
                1 << 16);

        assertThat(seen).containsExactly("not valid protobuf", Limits.TOO_LARGE, "fine");
    }

    private static Pod decode(Pool pool, String namespace, String node, byte[]... spec) {
        KindReader kind = Kinds.of(ApiResource.PODS);
        byte[] pod = join(field(1, text(1, "p"), text(3, namespace)), field(2, join(spec), text(10, node)));
        Fields fields = kind.protobuf().readProtobuf(new Wire(pod, 0, pod.length));
        return (Pod) kind.decode(kind.key(fields), fields, pool);
    }

    @Test
    void whatWasDecodedForOnePodIsNeverTakenForAnotherThatDiffers() {
        byte[] apart = field(18, field(3, field(1, field(1), text(3, "zone"))));
        byte[] claim = field(1, text(1, "data"), field(2, field(10, text(1, "data-0"))));
        List<byte[]> specs = List.of(
                field(2, text(1, "app"), text(2, "one")),
                field(2, text(1, "app"), text(2, "two")),
                join(field(2, text(1, "app")), field(2, text(2, "one"))),
                field(2, text(1, "app"), text(2, "x".repeat(20_000))),
                join(field(2, text(1, "app")), apart),
                join(field(2, text(1, "app")), claim),
                join(field(2, text(1, "app")), field(1, text(1, "data"), field(2, field(10, text(1, "data-1"))))));
        Pool shared = new Pool();

        for (String namespace : List.of("a", "b", "a")) {
            for (byte[] spec : specs) {
                assertThat(decode(shared, namespace, namespace + "-node", spec))
                        .isEqualTo(decode(new Pool(), namespace, namespace + "-node", spec));
            }
        }
    }

    @Test
    void aSpecThatOnlyDiffersInWhatIsNotReadIsDecodedOnce() {
        Schema read = Schema.EMPTY.object(2, "spec", Schema.EMPTY.text(1, "name"));
        Memo memo = new Memo();
        for (String unread : List.of("one", "two")) {
            byte[] object = field(2, text(1, "app"), text(2, unread));
            memo.decode(
                    Schema.EMPTY.readProtobuf(new Wire(object, 0, object.length)),
                    read,
                    known -> true,
                    fields -> seen.add(unread));
        }

        assertThat(seen).containsExactly("one");
    }

    @Test
    void aRefusalGivesItsMessage() {
        assertThat(Body.status(wrapped("Status", text(2, "Failure"), text(3, "pods is forbidden")))
                        .text("message"))
                .isEqualTo("pods is forbidden");
    }
}
