package kraftlet.exporter.metrics.otlp;

import static io.opentelemetry.sdk.metrics.data.AggregationTemporality.CUMULATIVE;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.sdk.common.Clock;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.GaugeData;
import io.opentelemetry.sdk.metrics.data.HistogramData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.MetricDataType;
import io.opentelemetry.sdk.metrics.data.SumData;
import io.opentelemetry.sdk.metrics.export.MetricProducer;
import io.opentelemetry.sdk.resources.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import kraftlet.exporter.metrics.Metric;

/**
 * Hands the SDK the catalogue's series, whole. Instruments would remember series that are gone, fold those past a limit
 * into one, and read a report each; a producer keeps nothing, and gives one push one report and one timestamp.
 */
final class CatalogueProducer implements MetricProducer {
    private final Supplier<List<Metric.Family>> families;
    private final long started = Clock.getDefault().now();

    CatalogueProducer(Supplier<List<Metric.Family>> families) {
        this.families = families;
    }

    @Override
    public Collection<MetricData> produce(Resource resource) {
        // Most receivers make no labels of resource attributes, and the rules group by these two.
        AttributesBuilder builder = Attributes.builder();
        copy(resource, "cluster", "k8s.cluster.name", builder);
        copy(resource, "region", "cloud.region", builder);
        Attributes location = builder.build();

        long now = Clock.getDefault().now();
        List<MetricData> metrics = new ArrayList<>();
        for (Metric.Family family : families.get()) {
            metrics.add(adapt(resource, family, location, now));
        }
        return metrics;
    }

    private MetricData adapt(Resource resource, Metric.Family family, Attributes location, long now) {
        Metric metric = family.metric();
        List<AttributeKey<String>> keys =
                metric.labels().stream().map(AttributeKey::stringKey).toList();
        List<DoublePointData> points = family.samples().stream()
                .map(sample -> DoublePointData.create(
                        started, now, attributes(location, keys, sample.labelValues()), sample.value(), List.of()))
                .toList();
        List<HistogramPointData> histograms = family.distributions().stream()
                .map(series -> HistogramPointData.create(
                        started,
                        now,
                        attributes(location, keys, series.labelValues()),
                        series.sum(),
                        /* hasMin= */ false,
                        0,
                        /* hasMax= */ false,
                        0,
                        series.bounds(),
                        series.counts()))
                .toList();
        return switch (metric.type()) {
            case GAUGE ->
                new PushedMetric(
                        resource, metric, MetricDataType.DOUBLE_GAUGE, GaugeData.createDoubleGaugeData(points));
            case COUNTER ->
                new PushedMetric(
                        resource,
                        metric,
                        MetricDataType.DOUBLE_SUM,
                        SumData.createDoubleSumData(true, CUMULATIVE, points));
            case HISTOGRAM ->
                new PushedMetric(
                        resource, metric, MetricDataType.HISTOGRAM, HistogramData.create(CUMULATIVE, histograms));
        };
    }

    private static Attributes attributes(Attributes location, List<AttributeKey<String>> keys, List<String> values) {
        AttributesBuilder attributes = location.toBuilder();
        for (int i = 0; i < keys.size(); i++) {
            attributes.put(keys.get(i), values.get(i));
        }
        return attributes.build();
    }

    private static void copy(Resource resource, String label, String conventionalName, AttributesBuilder to) {
        for (String name : List.of(label, conventionalName)) {
            String value = resource.getAttribute(AttributeKey.stringKey(name));
            if (value != null) {
                to.put(label, value);
                return;
            }
        }
    }
}
