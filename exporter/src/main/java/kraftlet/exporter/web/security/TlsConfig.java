package kraftlet.exporter.web.security;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLServerSocketFactory;
import kraftlet.exporter.model.BadInputException;

/** The {@code tls_server_config} section, with the text of the files that it names. */
record TlsConfig(
        Pem certificate,
        Pem key,
        Optional<Pem> clientCa,
        boolean requiresClientCertificate,
        List<String> allowedSans,
        List<String> protocols,
        List<String> cipherSuites) {

    private static final List<String> KEYS = List.of(
            "cert",
            "cert_file",
            "key",
            "key_file",
            "client_auth_type",
            "client_ca",
            "client_ca_file",
            "client_allowed_sans",
            "min_version",
            "max_version",
            "cipher_suites",
            "prefer_server_cipher_suites");
    private static final String NO_CLIENT_CERT = "NoClientCert";
    private static final String IF_GIVEN = "VerifyClientCertIfGiven";
    private static final String REQUIRED = "RequireAndVerifyClientCert";
    private static final List<String> VERSIONS = List.of("TLS12", "TLS13");
    private static final List<String> PROTOCOLS = List.of("TLSv1.2", "TLSv1.3");
    private static final List<String> TLS13_SUITES =
            List.of("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256");

    static TlsConfig read(Section tls, Path configFile) {
        tls.allowing(KEYS);
        if (!tls.flag("prefer_server_cipher_suites", true)) {
            throw tls.error("prefer_server_cipher_suites", "cannot be false: the server's order always decides");
        }
        String clientAuth = clientAuth(tls);
        Optional<Pem> clientCa = pem(tls, "client_ca", configFile);
        if (clientCa.isPresent() && clientAuth.equals(NO_CLIENT_CERT)) {
            throw tls.error("client_auth_type", "must be " + REQUIRED + " or " + IF_GIVEN + " with a client CA");
        }
        if (clientCa.isEmpty() && !clientAuth.equals(NO_CLIENT_CERT)) {
            throw tls.error("client_auth_type", clientAuth + " needs client_ca_file or client_ca");
        }
        return new TlsConfig(
                pem(tls, "cert", configFile).orElseThrow(() -> tls.error("cert_file", "or cert is required")),
                pem(tls, "key", configFile).orElseThrow(() -> tls.error("key_file", "or key is required")),
                clientCa,
                clientAuth.equals(REQUIRED),
                allowedSans(tls, clientAuth),
                protocols(tls),
                cipherSuites(tls));
    }

    private static String clientAuth(Section tls) {
        String type = tls.text("client_auth_type");
        return switch (type) {
            case "" -> NO_CLIENT_CERT;
            case NO_CLIENT_CERT, IF_GIVEN, REQUIRED -> type;
            case "RequestClientCert", "RequireAnyClientCert", "RequireClientCert" ->
                throw tls.error(
                        "client_auth_type", type + " is not supported, because it verifies nothing; use " + REQUIRED);
            default ->
                throw tls.error("client_auth_type", "must be " + NO_CLIENT_CERT + ", " + IF_GIVEN + " or " + REQUIRED);
        };
    }

    private static List<String> allowedSans(Section tls, String clientAuth) {
        List<String> sans = tls.texts("client_allowed_sans");
        if (tls.has("client_allowed_sans") && sans.isEmpty()) {
            throw tls.error("client_allowed_sans", "is empty, which would refuse every client");
        }
        if (!sans.isEmpty() && !clientAuth.equals(REQUIRED)) {
            throw tls.error("client_allowed_sans", "needs client_auth_type " + REQUIRED);
        }
        return sans;
    }

    private static Optional<Pem> pem(Section tls, String inlineKey, Path configFile) {
        String fileKey = inlineKey + "_file";
        String inline = tls.text(inlineKey);
        String name = tls.text(fileKey);
        if (name.isEmpty()) {
            return inline.isEmpty() ? Optional.empty() : Optional.of(new Pem(inlineKey, inline));
        }
        if (!inline.isEmpty()) {
            throw tls.error(fileKey, "and " + inlineKey + " are both set; keep one");
        }
        if (name.contains("-----BEGIN")) {
            throw tls.error(fileKey, "holds PEM text, not a file name; use " + inlineKey);
        }
        try {
            return Optional.of(new Pem(fileKey + " " + name, WebConfig.contents(configFile.resolveSibling(name))));
        } catch (BadInputException | InvalidPathException e) {
            throw tls.error(fileKey, name + ": " + e.getMessage());
        }
    }

    private static List<String> protocols(Section tls) {
        int min = version(tls, "min_version", "TLS12");
        int max = version(tls, "max_version", "TLS13");
        if (min > max) {
            throw tls.error("min_version", "is above max_version");
        }
        return PROTOCOLS.subList(min, max + 1);
    }

    private static int version(Section tls, String key, String fallback) {
        int index = VERSIONS.indexOf(tls.has(key) ? tls.text(key) : fallback);
        if (index < 0) {
            throw tls.error(key, "must be TLS12 or TLS13");
        }
        return index;
    }

    private static List<String> cipherSuites(Section tls) {
        Set<String> suites = new LinkedHashSet<>(tls.texts("cipher_suites"));
        if (suites.isEmpty()) {
            return List.of();
        }
        List<String> known =
                List.of(((SSLServerSocketFactory) SSLServerSocketFactory.getDefault()).getDefaultCipherSuites());
        for (String suite : suites) {
            if (!known.contains(suite)) {
                throw tls.error("cipher_suites", "names an unknown or insecure suite: " + suite);
            }
        }
        // In the toolkit the list limits TLS 1.2 only, where the JDK would apply it to TLS 1.3 too.
        suites.addAll(TLS13_SUITES);
        return List.copyOf(suites);
    }
}
