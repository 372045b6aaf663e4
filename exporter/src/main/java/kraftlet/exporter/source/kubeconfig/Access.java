package kraftlet.exporter.source.kubeconfig;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a request needs to be let in.
 *
 * @param headers for authentication and impersonation
 * @param expires when the credentials must be renewed; {@link Instant#MAX} if they do not say
 */
public record Access(Tls tls, List<Map.Entry<String, String>> headers, boolean compression, Instant expires) {
    /** PEM text, or empty where there is none. With no authorities, the system's are trusted. */
    public record Tls(String authorities, boolean insecure, String certificate, String key) {
        @Override
        public String toString() {
            return "Tls[redacted]";
        }
    }

    @Override
    public String toString() {
        return "Access[redacted]";
    }
}
