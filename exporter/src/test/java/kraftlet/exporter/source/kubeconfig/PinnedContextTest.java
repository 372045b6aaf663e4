package kraftlet.exporter.source.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What two servers are sent. Both refuse everything, which makes the exporter read its kubeconfig again at once. */
class PinnedContextTest {
    private final Vertx vertx = Vertx.vertx();
    private final Set<String> sentToFirst = ConcurrentHashMap.newKeySet();
    private final Set<String> sentToSecond = ConcurrentHashMap.newKeySet();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        vertx.close().await();
    }

    private String server(Set<String> sent, int status, String location) {
        return "http://" + Loopback.HOST + ":"
                + vertx.createHttpServer()
                        .requestHandler(request -> {
                            sent.add(request.getHeader("Authorization"));
                            request.response()
                                    .setStatusCode(status)
                                    .putHeader("Location", location)
                                    .end();
                        })
                        .listen(0, Loopback.HOST)
                        .await()
                        .actualPort();
    }

    private ApiSource follow(String kubeconfig) {
        ApiSource source = new ApiSource(vertx, new ClusterConfig(write(kubeconfig), null), "test", Clock.systemUTC());
        source.follow();
        return source;
    }

    private Path write(String kubeconfig) {
        return Scratch.write(folder.resolve("config"), kubeconfig);
    }

    private static String kubeconfig(String first, String second) {
        return """
                current-context: first
                contexts: [{name: first, context: {cluster: one, user: one}}, {name: second, context: {cluster: two, user: two}}]
                clusters: [{name: one, cluster: {server: '%s'}}, {name: two, cluster: {server: '%s'}}]
                users: [{name: one, user: {token: t1}}, {name: two, user: {token: t2}}]
                """.formatted(first, second);
    }

    @Test
    void useContextSendsNoOtherClustersToken() {
        String kubeconfig = kubeconfig(server(sentToFirst, 401, ""), server(sentToSecond, 401, ""));
        try (ApiSource source = follow(kubeconfig)) {
            Wait.patiently().until(() -> sentToFirst.contains("Bearer t1"));

            write(kubeconfig
                    .replace("current-context: first", "current-context: second")
                    .replace("t1", "rotated"));

            Wait.patiently().until(() -> sentToFirst.size() > 1);
            assertThat(sentToFirst).containsExactlyInAnyOrder("Bearer t1", "Bearer rotated");
            assertThat(sentToSecond).isEmpty();
        }
    }

    @Test
    void aRedirectIsNotFollowed() {
        String second = server(sentToSecond, 401, "");
        try (ApiSource source = follow(kubeconfig(server(sentToFirst, 307, second + "/api/v1/pods"), second))) {
            Wait.patiently()
                    .until(() -> source.snapshot(Instant.now())
                            .health(ApiResource.PODS)
                            .problem()
                            .contains("307"));

            assertThat(sentToSecond).isEmpty();
        }
    }
}
