package kraftlet.exporter.source.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Set;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.kubeconfig.Access;
import kraftlet.exporter.source.kubeconfig.Endpoint;

/** Sets up Vert.x's HTTP client for an API server. fabric8's wrapper of it cannot honour tls-server-name. */
final class HttpClients {
    static final int CHUNK_SIZE = 64 << 10;

    // Each watch holds a connection, and so does each probe that hangs in a fault.
    private static final int MOST_CONNECTIONS = 512;

    private HttpClients() {}

    static HttpClient create(Vertx vertx, Endpoint endpoint, Access access, Timeouts timeouts) {
        HttpClientOptions options = new HttpClientOptions()
                // Over a short way, gzip takes the API server longer than sending the bytes does.
                .setDecompressionSupported(access.compression() && !endpoint.isNear())
                .setMaxChunkSize(CHUNK_SIZE)
                .setConnectTimeout((int) timeouts.page().toMillis())
                // Pages and pulses share a connection. One kept for longer could die unseen and stall a request.
                .setKeepAliveTimeout((int) timeouts.pulse().toSeconds() + 2);
        if (endpoint.isTls()) {
            // The JDK's ciphers get the processor's AES instructions only from the compiler that jvm.options turns off.
            // BoringSSL is in the jar for Linux and macOS on x86-64 and arm64; anywhere else the JDK's will do.
            if (OpenSSLEngineOptions.isAvailable()) {
                options.setSslEngineOptions(new OpenSSLEngineOptions());
            }
            options.setSsl(true)
                    .setForceSni(!endpoint.tlsServerName().isEmpty())
                    .setSslHandshakeTimeout(timeouts.page().toSeconds());
            try {
                setTls(vertx, options, access.tls());
            } catch (Exception e) {
                throw new BadInputException(
                        "cannot use the certificates or keys for " + endpoint + ": "
                                + ApiFailure.of(e).problem(),
                        e);
            }
        }
        if (endpoint.proxy() != null) {
            // As in kubectl, an https proxy is checked against the cluster's authorities.
            ClientSSLOptions trust = new ClientSSLOptions()
                    .setTrustAll(options.isTrustAll())
                    .setTrustOptions(options.getTrustOptions())
                    .setHostnameVerificationAlgorithm(options.isVerifyHost() ? "HTTPS" : "");
            options.setProxyOptions(proxy(endpoint.proxy()).setSslOptions(trust));
        }
        return vertx.httpClientBuilder()
                .with(options)
                .with(new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS))
                // A request hears of its connection's failure. With no handler here, Vert.x would also log it as an
                // error.
                .withConnectHandler(connection -> connection.exceptionHandler(unused -> {}))
                .build();
    }

    /** Asks for the factories, so that a bad file is an error now and not at each request. */
    private static void setTls(Vertx vertx, HttpClientOptions options, Access.Tls tls) throws Exception {
        options.setTrustAll(tls.insecure()).setVerifyHost(!tls.insecure());
        if (!tls.insecure() && !tls.authorities().isEmpty()) {
            PemTrustOptions trust = new PemTrustOptions().addCertValue(Buffer.buffer(tls.authorities()));
            trust.getTrustManagerFactory(vertx);
            options.setTrustOptions(trust);
        }
        if (!tls.certificate().isEmpty()) {
            String algorithm = CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(tls.certificate()
                            .substring(Math.max(0, tls.certificate().indexOf("-----BEGIN CERTIFICATE")))
                            .getBytes(ISO_8859_1)))
                    .getPublicKey()
                    .getAlgorithm();
            if (!Set.of("RSA", "EC").contains(algorithm)) {
                throw new CertificateException(
                        "the client key is " + algorithm + ", and only RSA and EC keys are supported");
            }
            PemKeyCertOptions identity = new PemKeyCertOptions()
                    .setCertValue(Buffer.buffer(tls.certificate()))
                    .setKeyValue(Buffer.buffer(tls.key()));
            identity.getKeyManagerFactory(vertx);
            options.setKeyCertOptions(identity);
        }
    }

    private static ProxyOptions proxy(URI proxy) {
        ProxyOptions options = new ProxyOptions()
                .setHost(Endpoint.host(proxy))
                .setPort(Endpoint.port(proxy))
                .setType(
                        switch (proxy.getScheme()) {
                            case "http" -> ProxyType.HTTP;
                            case "https" -> ProxyType.HTTPS;
                            default -> ProxyType.SOCKS5;
                        });
        if (proxy.getUserInfo() != null) {
            String[] login = proxy.getUserInfo().split(":", 2);
            options.setUsername(login[0]).setPassword(login.length > 1 ? login[1] : "");
        }
        return options;
    }
}
