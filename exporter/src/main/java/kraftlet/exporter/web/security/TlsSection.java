package kraftlet.exporter.web.security;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLServerSocketFactory;
import kraftlet.exporter.config.YamlDocument;
import kraftlet.exporter.config.YamlException;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;

/** Checks the {@code tls_server_config} section. A setting that would not take effect is an error. */
record TlsSection(WebConfigFile.Tls tls, YamlDocument<?> document, Path configFile) {
    static final String NAME = "tls_server_config";

    private static final String NO_CLIENT_CERT = "NoClientCert";
    private static final String IF_GIVEN = "VerifyClientCertIfGiven";
    private static final String REQUIRED = "RequireAndVerifyClientCert";
    private static final List<String> VERSIONS = List.of("TLS12", "TLS13");
    private static final List<String> PROTOCOLS = List.of("TLSv1.2", "TLSv1.3");
    private static final List<String> TLS13_SUITES =
            List.of("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256");

    TlsConfig read() {
        if (!requireNonNullElse(tls.preferServerCipherSuites(), true)) {
            throw error("prefer_server_cipher_suites", "cannot be false: the server's order always decides");
        }
        String clientAuth = clientAuth();
        Optional<Pem> clientCa = pem("client_ca", tls.clientCa(), tls.clientCaFile());
        if (clientCa.isPresent() && clientAuth.equals(NO_CLIENT_CERT)) {
            throw error("client_auth_type", "must be " + REQUIRED + " or " + IF_GIVEN + " with a client CA");
        }
        if (clientCa.isEmpty() && !clientAuth.equals(NO_CLIENT_CERT)) {
            throw error("client_auth_type", clientAuth + " needs client_ca_file or client_ca");
        }
        return new TlsConfig(
                pem("cert", tls.cert(), tls.certFile()).orElseThrow(() -> error("cert_file", "or cert is required")),
                pem("key", tls.key(), tls.keyFile()).orElseThrow(() -> error("key_file", "or key is required")),
                clientCa,
                clientAuth.equals(REQUIRED),
                allowedSans(clientAuth),
                protocols(),
                cipherSuites());
    }

    private String clientAuth() {
        String type = requireNonNullElse(tls.clientAuthType(), "");
        return switch (type) {
            case "" -> NO_CLIENT_CERT;
            case NO_CLIENT_CERT, IF_GIVEN, REQUIRED -> type;
            case "RequestClientCert", "RequireAnyClientCert", "RequireClientCert" ->
                throw error(
                        "client_auth_type", type + " is not supported, because it verifies nothing; use " + REQUIRED);
            default ->
                throw error("client_auth_type", "must be " + NO_CLIENT_CERT + ", " + IF_GIVEN + " or " + REQUIRED);
        };
    }

    private List<String> allowedSans(String clientAuth) {
        List<String> sans = texts("client_allowed_sans", tls.clientAllowedSans());
        if (tls.clientAllowedSans() != null && sans.isEmpty()) {
            throw error("client_allowed_sans", "is empty, which would refuse every client");
        }
        if (!sans.isEmpty() && !clientAuth.equals(REQUIRED)) {
            throw error("client_allowed_sans", "needs client_auth_type " + REQUIRED);
        }
        return sans;
    }

    private Optional<Pem> pem(String inlineKey, @Nullable String inlineText, @Nullable String fileName) {
        String fileKey = inlineKey + "_file";
        String inline = requireNonNullElse(inlineText, "");
        String name = requireNonNullElse(fileName, "");
        if (name.isEmpty()) {
            return inline.isEmpty() ? Optional.empty() : Optional.of(new Pem(inlineKey, inline));
        }
        if (!inline.isEmpty()) {
            throw error(fileKey, "and " + inlineKey + " are both set; keep one");
        }
        if (name.contains("-----BEGIN")) {
            throw error(fileKey, "holds PEM text, not a file name; use " + inlineKey);
        }
        try {
            return Optional.of(new Pem(fileKey + " " + name, WebConfig.contents(configFile.resolveSibling(name))));
        } catch (BadInputException | InvalidPathException e) {
            throw error(fileKey, name + ": " + e.getMessage());
        }
    }

    private List<String> protocols() {
        int min = version("min_version", requireNonNullElse(tls.minVersion(), "TLS12"));
        int max = version("max_version", requireNonNullElse(tls.maxVersion(), "TLS13"));
        if (min > max) {
            throw error("min_version", "is above max_version");
        }
        return PROTOCOLS.subList(min, max + 1);
    }

    private int version(String key, String name) {
        if (!VERSIONS.contains(name)) {
            throw error(key, "must be TLS12 or TLS13");
        }
        return VERSIONS.indexOf(name);
    }

    private List<String> cipherSuites() {
        Set<String> suites = new LinkedHashSet<>(texts("cipher_suites", tls.cipherSuites()));
        if (suites.isEmpty()) {
            return List.of();
        }
        List<String> known =
                List.of(((SSLServerSocketFactory) SSLServerSocketFactory.getDefault()).getDefaultCipherSuites());
        for (String suite : suites) {
            if (!known.contains(suite)) {
                throw error("cipher_suites", "names an unknown or insecure suite: " + suite);
            }
        }
        // In the toolkit the list limits TLS 1.2 only, where the JDK would apply it to TLS 1.3 too.
        suites.addAll(TLS13_SUITES);
        return List.copyOf(suites);
    }

    private List<String> texts(String key, @Nullable List<@Nullable String> items) {
        List<String> texts = new ArrayList<>();
        for (int i = 0; items != null && i < items.size(); i++) {
            String item = items.get(i);
            if (item == null) {
                throw error(key, "must be a list of strings");
            }
            texts.add(item);
        }
        return texts;
    }

    private YamlException error(String key, String problem) {
        return document.error(NAME + "." + key, NAME + "." + key + " " + problem);
    }
}
