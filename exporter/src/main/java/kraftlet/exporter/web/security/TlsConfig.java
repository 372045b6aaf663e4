package kraftlet.exporter.web.security;

import java.util.List;
import java.util.Optional;

/** The {@code tls_server_config} section, with the text of the files that it names. */
record TlsConfig(
        Pem certificate,
        Pem key,
        Optional<Pem> clientCa,
        boolean requiresClientCertificate,
        List<String> allowedSans,
        List<String> protocols,
        List<String> cipherSuites) {}
