package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Clients that ask for large answers and read them slowly, or never. */
class ScrapersIT {
    private static final int INSTANCES = 5_000;
    private static final int HUNG_CLIENTS = 300;
    private static final String WAITING = "kraftlet_instance_unschedulable_duration_seconds";

    private final List<Socket> sockets = new ArrayList<>();

    @Test
    void staysWithinItsMemoryAndAnswersProbesAmongSlowHungAndManyScrapers() throws Exception {
        // The answers that the hung clients leave unread add up to many times these limits.
        Exporter.Builder options =
                Exporter.with("--from-file", flood()).jvmFlags("-Xmx96m", "-XX:MaxDirectMemorySize=96m");
        ExecutorService scrapers = Executors.newFixedThreadPool(24);
        try (Exporter exporter = options.start().awaitReady()) {
            assertThat(exporter.scrape().text().length()).isGreaterThan(1 << 20);

            for (int i = 0; i < HUNG_CLIENTS; i++) {
                ask(
                        exporter,
                        get(List.of("/metrics", "/metrics", "/api/v1/report", "/")
                                .get(i % 4)));
                if (i % 10 == 0) {
                    // One that sends many requests without waiting for an answer, and one that never finishes its own.
                    ask(exporter, get("/metrics").repeat(50));
                    ask(exporter, "GET /metrics HTTP/1.1\r\nHost: exp");
                    assertProbesAnswer(exporter);
                }
            }
            List<CompletableFuture<Void>> crowd = IntStream.range(0, 48)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> assertWholeScrape(exporter), scrapers))
                    .toList();
            Wait.patiently().until(() -> {
                sipFromSome();
                assertProbesAnswer(exporter);
                return crowd.stream().allMatch(CompletableFuture::isDone);
            });
            crowd.forEach(CompletableFuture::join);

            hangUp();
            assertWholeScrape(exporter);
            assertThat(exporter.program().log()).doesNotContain("OutOfMemory", "OutOfDirectMemory", "\tat ");
        } finally {
            scrapers.shutdownNow();
            hangUp();
        }
    }

    private static void assertProbesAnswer(Exporter exporter) {
        assertThat(exporter.program().isAlive()).as(exporter.program()::log).isTrue();
        assertThat(exporter.get("/-/healthy").statusCode()).isEqualTo(200);
        assertThat(exporter.get("/-/ready").statusCode()).isEqualTo(200);
    }

    /** No scraper is turned away, and each gets everything. */
    private static void assertWholeScrape(Exporter exporter) {
        String page = Http.body(exporter.get("/metrics"));
        assertThat(page.lines().filter(line -> line.startsWith(WAITING)).count())
                .isEqualTo(INSTANCES);
    }

    private static String get(String path) {
        return "GET " + path + " HTTP/1.1\r\nHost: exporter\r\n\r\n";
    }

    private void ask(Exporter exporter, String request) throws IOException {
        Socket socket = new Socket();
        sockets.add(socket);
        // A small window leaves the answer with the exporter rather than in this side's kernel.
        socket.setReceiveBufferSize(2_048);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), exporter.port()));
        socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
    }

    /** Makes some of the hung clients slow ones, which no idle timeout removes. */
    private void sipFromSome() throws IOException {
        for (int i = 0; i < sockets.size(); i += 5) {
            var input = sockets.get(i).getInputStream();
            input.skipNBytes(Math.min(input.available(), 1_024));
        }
    }

    private void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private static Path flood() {
        List<JsonNode> items =
                new ArrayList<>(List.of(Manifests.node("worker-0"), Manifests.namespace("flood", "orchard")));
        ObjectNode pod = Manifests.instancePod("flood", "template");
        pod.set(
                "status",
                Json.yaml(Manifests.rejectedSince(Instant.now().minusSeconds(600), "no node fits"))
                        .put("phase", "Pending"));
        for (int i = 0; i < INSTANCES; i++) {
            ObjectNode copy = pod.deepCopy();
            copy.withObject("/metadata").put("name", "a-long-name-".repeat(15) + i);
            items.add(copy);
        }
        return Scratch.file(
                "flood.json", Json.tree(Map.of("kind", "List", "items", items)).toString());
    }
}
