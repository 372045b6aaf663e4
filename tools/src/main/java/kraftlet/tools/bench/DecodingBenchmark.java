package kraftlet.tools.bench;

import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.parsetools.JsonEventType;
import io.vertx.core.parsetools.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.Body;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Http;

/**
 * What protobuf and the JSON framer gain over the libraries' ways, on one page of pods from a real API server. Each
 * way stops at its own tree of fields; the last row adds the exporter's records.
 */
final class DecodingBenchmark {
    private static final Shape SHAPE = new Shape(10, 500, 0, 0, 0, 0);
    private static final KindReader PODS = Kinds.of(ApiResource.PODS);
    private static final String JSON = "application/json";
    private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";
    private static final int CHUNK = 16 << 10;
    private static final int PASSES = 100;

    private DecodingBenchmark() {}

    static void run() throws IOException, InterruptedException {
        byte[] json;
        byte[] protobuf;
        try (ControlPlane plane = ControlPlane.start()) {
            Blueprint blueprint = new Blueprint(SHAPE);
            IntStream.range(0, SHAPE.namespaces())
                    .forEach(i -> Http.body(plane.api().send("POST", "/api/v1/namespaces", blueprint.namespace(i))));
            for (int i = 0; i < SHAPE.pods(); i++) {
                Pod pod = Pod.initial(SHAPE, i);
                String pods = "/api/v1/namespaces/" + blueprint.namespaceOf(pod) + "/pods";
                Http.body(plane.api().send("POST", pods, blueprint.pod(pod)));
                Http.body(plane.api()
                        .send(
                                "PATCH",
                                pods + "/" + blueprint.nameOf(pod) + "/status",
                                "{\"status\":" + blueprint.status(pod) + "}"));
            }
            json = page(plane, JSON);
            protobuf = page(plane, PROTOBUF);
        }
        System.out.printf(
                "%d pods: %d bytes each as JSON, %d as protobuf%n",
                SHAPE.pods(), json.length / SHAPE.pods(), protobuf.length / SHAPE.pods());
        Pool pool = new Pool();
        KubernetesSerialization fabric8 = new KubernetesSerialization();
        Map<String, IntSupplier> ways = new LinkedHashMap<>();
        ways.put("protobuf", () -> ours(protobuf, PROTOBUF, pod -> pod));
        ways.put("JSON, by JsonFramer", () -> ours(json, JSON, pod -> pod));
        ways.put("JSON, by Vert.x's JsonParser", () -> vertx(json));
        ways.put(
                "JSON, by fabric8",
                () -> fabric8.unmarshal(new ByteArrayInputStream(json), PodList.class)
                        .getItems()
                        .size());
        ways.put(
                "protobuf, into records", () -> ours(protobuf, PROTOBUF, pod -> PODS.decode(PODS.key(pod), pod, pool)));
        measure(ways);
    }

    private static byte[] page(ControlPlane plane, String encoding) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(plane.url() + "/api/v1/pods"))
                .header("Authorization", "Bearer " + ControlPlane.ADMIN_TOKEN)
                .header("Accept", encoding)
                .build();
        return HttpClient.newBuilder()
                .sslContext(plane.identity().trust())
                .build()
                .send(request, HttpResponse.BodyHandlers.ofByteArray())
                .body();
    }

    private static int ours(byte[] page, String encoding, Function<Fields, Object> decode) {
        List<Object> pods = new ArrayList<>();
        Body body = Body.ofList(PODS, pod -> pods.add(decode.apply(pod)), problem -> {});
        body.begin(encoding);
        for (int at = 0; at < page.length; at += CHUNK) {
            body.feed(page, at, Math.min(page.length, at + CHUNK));
        }
        return pods.size();
    }

    private static int vertx(byte[] page) {
        AtomicInteger pods = new AtomicInteger();
        JsonParser parser = JsonParser.newParser();
        parser.handler(event -> {
            if (event.type() == JsonEventType.START_ARRAY) {
                parser.objectValueMode();
            } else if (event.type() == JsonEventType.END_ARRAY) {
                parser.objectEventMode();
            } else if (event.isObject()) {
                pods.incrementAndGet();
            }
        });
        for (int at = 0; at < page.length; at += CHUNK) {
            parser.write(Buffer.buffer(Arrays.copyOfRange(page, at, Math.min(page.length, at + CHUNK))));
        }
        return pods.get();
    }

    /** The median of the later half of the passes, in this thread's CPU time. */
    /** The ways take turns, so that a machine whose speed drifts treats them alike. Half the passes warm up. */
    private static void measure(Map<String, IntSupplier> ways) {
        Map<String, List<Double>> micros = new LinkedHashMap<>();
        for (int pass = 0; pass < PASSES; pass++) {
            ways.forEach((way, read) -> {
                long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                if (read.getAsInt() != SHAPE.pods()) {
                    throw new IllegalStateException(way + " did not read every pod");
                }
                long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
                micros.computeIfAbsent(way, unused -> new ArrayList<>()).add(nanos / 1e3 / SHAPE.pods());
            });
        }
        Table table = new Table("Way", "CPU per pod, microseconds");
        micros.forEach((way, all) -> table.row(way, Table.number(Run.median(all.subList(PASSES / 2, PASSES)))));
        System.out.print(table);
    }
}
