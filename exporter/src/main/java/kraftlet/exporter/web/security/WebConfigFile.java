package kraftlet.exporter.web.security;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import tools.jackson.databind.annotation.JsonNaming;

/** The keys of the exporter-toolkit's file that are supported, as they are written. An unset key is null. */
@JsonNaming(SnakeCaseStrategy.class)
record WebConfigFile(
        @Nullable Tls tlsServerConfig,
        @Nullable Http httpServerConfig,
        @Nullable Map<String, @Nullable String> basicAuthUsers) {

    @JsonNaming(SnakeCaseStrategy.class)
    record Tls(
            @Nullable String cert,
            @Nullable String certFile,
            @Nullable String key,
            @Nullable String keyFile,
            @Nullable String clientAuthType,
            @Nullable String clientCa,
            @Nullable String clientCaFile,
            @Nullable List<@Nullable String> clientAllowedSans,
            @Nullable String minVersion,
            @Nullable String maxVersion,
            @Nullable List<@Nullable String> cipherSuites,
            @Nullable Boolean preferServerCipherSuites) {
        @Override
        public String toString() {
            return "Tls[secrets withheld]";
        }
    }

    record Http(@Nullable Boolean http2, @Nullable Map<String, @Nullable String> headers) {}

    @Override
    public String toString() {
        return "WebConfigFile[secrets withheld]";
    }
}
