package kraftlet.exporter.metrics.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import kraftlet.exporter.model.BadInputException;

/**
 * The {@code OTEL_*} variables as the SDK's properties. It checks what the SDK would find wrong only at each push, or
 * would report with a credential in the message.
 */
final class Settings {
    private static final String PROTOCOL = "http/protobuf";
    private static final int MAX_PORT = 65_535;

    private final Map<String, String> variables;

    private Settings(Map<String, String> variables) {
        this.variables = variables;
    }

    /** Empty unless an endpoint is set and the push is not switched off. */
    static Optional<Settings> from(Map<String, String> environment) {
        Map<String, String> variables = new HashMap<>();
        environment.forEach((name, value) -> {
            // The specification reads an empty variable as unset.
            if (name.startsWith("OTEL_") && !value.isBlank()) {
                variables.put(name, value.strip());
            }
        });
        Settings settings = new Settings(variables);
        if (settings.endpoint().isEmpty()
                || settings.value("OTEL_SDK_DISABLED").equalsIgnoreCase("true")
                || settings.value("OTEL_METRICS_EXPORTER").equalsIgnoreCase("none")) {
            return Optional.empty();
        }
        settings.checkEndpoint();
        settings.checkHeaders();
        settings.checkOnly("OTEL_METRICS_EXPORTER", "otlp");
        settings.checkOnly(settings.variable("PROTOCOL"), PROTOCOL);
        return Optional.of(settings);
    }

    String endpoint() {
        return value(variable("ENDPOINT"));
    }

    Map<String, String> properties() {
        // Half the SDK's default, so that one lost push leaves no gap that the rules would notice.
        Map<String, String> properties = new HashMap<>(Map.of("otel.metric.export.interval", "30000"));
        variables.forEach(
                (name, value) -> properties.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value));
        // Left alone, the SDK would speak gRPC, and send traces and logs too.
        properties.put("otel.exporter.otlp.metrics.protocol", PROTOCOL);
        properties.put("otel.metrics.exporter", "otlp");
        properties.put("otel.traces.exporter", "none");
        properties.put("otel.logs.exporter", "none");
        properties.put("otel.propagators", "none");
        return properties;
    }

    private void checkEndpoint() {
        String name = variable("ENDPOINT");
        String problem = name + " must be an http or https URL with a host and no query";
        URI uri;
        try {
            uri = new URI(value(name));
        } catch (URISyntaxException e) {
            throw new BadInputException(problem);
        }
        if (!("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
                || uri.getHost() == null
                || uri.getPort() > MAX_PORT
                || uri.getQuery() != null) {
            throw new BadInputException(problem);
        }
        if (uri.getUserInfo() != null) {
            throw new BadInputException(name + " cannot hold credentials; put them in OTEL_EXPORTER_OTLP_HEADERS");
        }
    }

    private void checkHeaders() {
        String name = variable("HEADERS");
        String[] entries = value(name).split(",", -1);
        for (int i = 0; i < entries.length; i++) {
            if (!entries[i].isBlank() && !isHeader(entries[i])) {
                throw new BadInputException(
                        name + ": entry " + (i + 1) + " is not name=value for a header that may be sent");
            }
        }
    }

    private static boolean isHeader(String entry) {
        String[] parts = entry.split("=", 2);
        if (parts.length < 2) {
            return false;
        }
        try {
            HttpRequest.newBuilder().header(parts[0].strip(), URLDecoder.decode(parts[1].strip(), UTF_8));
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private void checkOnly(String name, String supported) {
        if (!value(name).isEmpty() && !value(name).equalsIgnoreCase(supported)) {
            throw new BadInputException(name + " is " + value(name) + ", but only " + supported + " is supported");
        }
    }

    /** The variable for metrics wins over the one for all signals. */
    private String variable(String option) {
        String forMetrics = "OTEL_EXPORTER_OTLP_METRICS_" + option;
        return variables.containsKey(forMetrics) ? forMetrics : "OTEL_EXPORTER_OTLP_" + option;
    }

    private String value(String name) {
        return variables.getOrDefault(name, "");
    }
}
