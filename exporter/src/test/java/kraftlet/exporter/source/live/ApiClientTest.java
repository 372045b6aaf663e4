package kraftlet.exporter.source.live;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.dns.AddressResolverOptions;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiClientTest {
    @TempDir
    Path folder;

    @Test
    void followsAServersNameToItsNewAddress() {
        Path hosts = Scratch.write(folder.resolve("hosts"), "127.0.0.2 localhost\n");
        Vertx vertx = Vertx.vertx(new VertxOptions()
                .setAddressResolverOptions(new AddressResolverOptions()
                        .addServer(Loopback.freeAddress())
                        .setHostsPath(hosts.toString())
                        .setHostsRefreshPeriod(50)
                        .setHostsRefreshPeriodUnit(TimeUnit.MILLISECONDS)));
        int port = vertx.createHttpServer()
                .requestHandler(request -> request.response().setStatusCode(403).end())
                .listen(0, Loopback.HOST)
                .await()
                .actualPort();
        Path kubeconfig = Scratch.write(folder.resolve("config"), """
                current-context: c
                contexts: [{name: c, context: {cluster: k}}]
                clusters: [{name: k, cluster: {server: 'http://localhost:%d'}}]
                """.formatted(port));
        Duration patient = Wait.PATIENCE;
        Timeouts timeouts =
                new Timeouts(patient, patient, patient, patient, Duration.ofMillis(500), patient, patient, patient);
        try (ApiSource source =
                new ApiSource(vertx, new ClusterConfig(kubeconfig, null), "test", Clock.systemUTC(), timeouts)) {
            source.follow();
            awaitProblem(source, "refused");

            Scratch.write(hosts, Loopback.HOST + " localhost\n");

            awaitProblem(source, "403");
        } finally {
            vertx.close().await();
        }
    }

    private static void awaitProblem(ApiSource source, String text) {
        Wait.atMost(Duration.ofSeconds(30))
                .until(
                        () -> source.snapshot(Instant.now())
                                .health(ApiResource.PODS)
                                .problem(),
                        problem -> problem.contains(text));
    }
}
