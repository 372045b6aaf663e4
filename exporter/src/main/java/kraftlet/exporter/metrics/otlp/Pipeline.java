package kraftlet.exporter.metrics.otlp;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.opentelemetry.sdk.metrics.Aggregation;
import io.opentelemetry.sdk.metrics.InstrumentSelector;
import io.opentelemetry.sdk.metrics.SdkMeterProviderBuilder;
import io.opentelemetry.sdk.metrics.View;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.resources.ResourceBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.metrics.Metric;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;

/** Builds the OpenTelemetry SDK from the settings, with the catalogue as its only source. */
final class Pipeline {
    private static final AttributeKey<String> SERVICE_NAME = AttributeKey.stringKey("service.name");
    private static final Pattern PROPERTY = Pattern.compile("\\botel(\\.[a-z]+){2,}");

    // Held, because java.util.logging forgets a logger that nobody refers to, and its filter with it.
    private static final Logger SENDER_LOG = Logger.getLogger("io.opentelemetry.exporter.otlp.internal.HttpExporter");

    private Pipeline() {}

    /** Returns what stops it, which may block. */
    static Runnable start(Settings settings, Supplier<List<Metric.Family>> families) {
        SENDER_LOG.setFilter(Pipeline::dropStackTrace);
        OpenTelemetrySdk sdk;
        try {
            sdk = AutoConfiguredOpenTelemetrySdk.builder()
                    .disableShutdownHook()
                    .addPropertiesCustomizer(ignored -> settings.properties())
                    .addResourceCustomizer((resource, config) -> identify(resource))
                    .addMeterProviderCustomizer((provider, config) -> withOnly(families, provider))
                    .build()
                    .getOpenTelemetrySdk();
        } catch (ConfigurationException e) {
            throw new BadInputException("OTEL_* settings: " + describe(e), e);
        }
        // An exporter that dies within its first interval must still be seen, or it would look removed and not broken.
        sdk.getSdkMeterProvider().forceFlush();
        return sdk::close;
    }

    /** A receiver that is down is no bug, and would log kilobytes at every push. */
    private static boolean dropStackTrace(LogRecord entry) {
        if (entry.getThrown() != null) {
            entry.setMessage(entry.getMessage() + " " + entry.getThrown());
            entry.setThrown(null);
        }
        return true;
    }

    /** The only instruments are the SDK's own, which a scrape does not have. */
    private static SdkMeterProviderBuilder withOnly(
            Supplier<List<Metric.Family>> families, SdkMeterProviderBuilder provider) {
        return provider.registerMetricProducer(new CatalogueProducer(families))
                .registerView(
                        InstrumentSelector.builder().setName("*").build(),
                        View.builder().setAggregation(Aggregation.drop()).build());
    }

    /** Receivers make {@code job} of this name, and {@code instance} of the id that the SDK draws for each process. */
    private static Resource identify(Resource configured) {
        ResourceBuilder resource =
                Resource.builder().put("service.version", Build.VERSION).putAll(configured.getAttributes());
        if (Objects.equals(
                configured.getAttribute(SERVICE_NAME), Resource.getDefault().getAttribute(SERVICE_NAME))) {
            resource.put(SERVICE_NAME, "kraftlet-exporter");
        }
        return resource.build();
    }

    /** In the names of the variables, which are what the user set. */
    private static String describe(ConfigurationException error) {
        Throwable cause = error.getCause();
        String message =
                cause == null ? String.valueOf(error.getMessage()) : error.getMessage() + ": " + cause.getMessage();
        return PROPERTY.matcher(Text.printable(message))
                .replaceAll(name -> name.group().toUpperCase(Locale.ROOT).replace('.', '_'));
    }
}
