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
import io.vertx.core.net.PemTrustOptions;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSession;

/** An HTTP client of a server on loopback. It keeps its connection open, as a scraper does. */
public final class Visitor {
    public record Answer(int status, MultiMap headers, String body, HttpVersion version, SSLSession session) {}

    private final HttpClient client;
    private final int port;

    public Visitor(Vertx vertx, int port, HttpClientOptions options) {
        this.client = vertx.createHttpClient(options);
        this.port = port;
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

    public Answer get(String path) {
        return get(path, null);
    }

    public Answer get(String path, String authorization) {
        return client.request(HttpMethod.GET, port, "127.0.0.1", path)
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
    }
}
