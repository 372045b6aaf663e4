package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.PemTrustOptions;
import java.lang.ref.Reference;
import java.util.Base64;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSession;
import kraftlet.exporter.testkit.Exporter;

/** An HTTP client of a server on loopback. It keeps its connection open, as a scraper does. */
public final class Visitor {
    public record Answer(int status, MultiMap headers, String body, HttpVersion version, SSLSession session) {}

    private final HttpClient client;
    private final HostAndPort server;

    public Visitor(Vertx vertx, String address, HttpClientOptions options) {
        this.client = vertx.createHttpClient(options);
        this.server = HostAndPort.parseAuthority(address, -1);
    }

    public static HttpClientOptions trusting(Identity authority) {
        return new HttpClientOptions()
                .setSsl(true)
                .setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(authority.certificatePem())));
    }

    public static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    public static String hash(String password) {
        return BCrypt.withDefaults().hashToString(BCrypt.MIN_COST, password.toCharArray());
    }

    public void awaitOk(Exporter exporter, String path) {
        exporter.program().await(path, () -> {
            try {
                return get(path).status() == 200;
            } catch (CompletionException notListening) {
                return false;
            }
        });
    }

    public Answer get(String path) {
        return get(path, null);
    }

    public Answer get(String path, String authorization) {
        try {
            return client.request(HttpMethod.GET, server.port(), server.host(), path)
                    .compose(request -> {
                        if (authorization != null) {
                            request.putHeader("Authorization", authorization);
                        }
                        SSLSession session = request.connection().sslSession();
                        return request.send()
                                .compose(response -> response.body()
                                        .map(body -> new Answer(
                                                response.statusCode(),
                                                response.headers(),
                                                body.toString(),
                                                response.version(),
                                                session)));
                    })
                    .timeout(60, TimeUnit.SECONDS)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } finally {
            // Vert.x closes a client that has been collected.
            Reference.reachabilityFence(client);
        }
    }
}
