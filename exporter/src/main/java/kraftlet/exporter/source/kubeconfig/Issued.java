package kraftlet.exporter.source.kubeconfig;

import java.time.Instant;

/** What a plugin or an identity provider gave: a token, a client certificate and its key, or both. */
record Issued(String token, String certificate, String key, Instant expires) {
    @Override
    public String toString() {
        return "Issued[redacted]";
    }
}
