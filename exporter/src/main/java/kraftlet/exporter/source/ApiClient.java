package kraftlet.exporter.source;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.internal.CertUtils;
import io.fabric8.kubernetes.client.utils.Utils;
import io.fabric8.kubernetes.client.vertx5.Vertx5HttpClientFactory;
import io.vertx.core.Vertx;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.ext.web.client.WebClientOptions;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.kinds.Body;

/** Sends GET requests to the API server, with fabric8's configuration, authentication and TLS. It can send nothing else. */
final class ApiClient {
    private static final Duration TOKEN_REFRESH = Duration.ofMinutes(1);

    private final Vertx vertx;
    private final HttpClient http;
    private final Credentials credentials;
    private final String server;

    ApiClient(Vertx vertx, ClusterConfig cluster, String userAgent) {
        this.vertx = vertx;
        Config config = cluster.load();
        credentials = new Credentials(vertx, cluster, config);
        // An OIDC provider's token is renewed with its issuer, which only fabric8's own refresh does.
        if (config.getAuthProvider() == null) {
            config.setOauthTokenProvider(credentials);
        }
        config.setUserAgent(userAgent);
        // A failure must be seen to be reported, so retries are the caller's.
        config.setRequestRetryBackoffLimit(0);
        server = config.getMasterUrl().replaceFirst("/*$", "/");
        try {
            setKeyAlgorithm(config);
            http = factory(vertx, config).newBuilder(config).build();
        } catch (RuntimeException | IOException | CertificateException e) {
            throw new BadInputException(
                    "cannot use the certificates or keys for " + server + ": "
                            + ApiFailure.of(e).problem(),
                    e);
        }
        vertx.setPeriodic(TOKEN_REFRESH.toMillis(), unused -> credentials.refresh());
    }

    /** fabric8 takes every PKCS #8 key for RSA. The certificate says what it is. */
    private static void setKeyAlgorithm(Config config) throws IOException, CertificateException {
        String data = config.getClientCertData();
        String file = config.getClientCertFile();
        if (Utils.isNullOrEmpty(data) && Utils.isNullOrEmpty(file)) {
            return;
        }
        String algorithm = CertificateFactory.getInstance("X.509")
                .generateCertificate(CertUtils.getInputStreamFromDataOrFile(data, file))
                .getPublicKey()
                .getAlgorithm();
        if (!Set.of("RSA", "EC").contains(algorithm)) {
            throw new CertificateException(
                    "the client key is " + algorithm + ", and only RSA and EC keys are supported");
        }
        config.setClientKeyAlgo(algorithm);
    }

    private static Vertx5HttpClientFactory factory(Vertx vertx, Config config) {
        return new Vertx5HttpClientFactory(vertx) {
            @Override
            protected void additionalConfig(WebClientOptions options, WebSocketClientOptions unused, PoolOptions pool) {
                options.setDecompressionSupported(true);
                options.setVerifyHost(!config.isDisableHostnameVerification());
                // Pages of a list share a connection. One kept for longer could die unseen and stall the next request.
                options.setKeepAliveTimeout(2);
            }
        };
    }

    String server() {
        return server;
    }

    /** Must be called on the event loop, where the answer arrives too. */
    Call get(String pathAndQuery, Duration patience, Body body) {
        HttpRequest request = http.newHttpRequestBuilder()
                .uri(server + pathAndQuery)
                .header("Accept", body.accept())
                .timeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .build();
        Call call = new Call(vertx, body);
        call.send(http, request);
        call.ended().onFailure(e -> {
            if (ApiFailure.of(e).status() == 401) {
                credentials.refresh();
            }
        });
        return call;
    }
}
