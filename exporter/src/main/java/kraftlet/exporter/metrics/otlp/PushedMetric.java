package kraftlet.exporter.metrics.otlp;

import io.opentelemetry.sdk.common.InstrumentationScopeInfo;
import io.opentelemetry.sdk.metrics.data.AggregationTemporality;
import io.opentelemetry.sdk.metrics.data.Data;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.GaugeData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.MetricDataType;
import io.opentelemetry.sdk.metrics.data.SumData;
import io.opentelemetry.sdk.resources.Resource;
import java.util.List;
import kraftlet.exporter.metrics.Metric;

/** One metric of the catalogue in the SDK's terms, under the name that a scrape gives it. */
record PushedMetric(Resource resource, Metric metric, List<DoublePointData> points) implements MetricData {
    private static final InstrumentationScopeInfo SCOPE = InstrumentationScopeInfo.create("kraftlet-exporter");

    @Override
    public Resource getResource() {
        return resource;
    }

    @Override
    public InstrumentationScopeInfo getInstrumentationScopeInfo() {
        return SCOPE;
    }

    @Override
    public String getName() {
        return metric.name();
    }

    @Override
    public String getDescription() {
        return metric.help();
    }

    /** None: the names hold their units already, and a receiver may add a unit to the name. */
    @Override
    public String getUnit() {
        return "";
    }

    @Override
    public MetricDataType getType() {
        return metric.isCounter() ? MetricDataType.DOUBLE_SUM : MetricDataType.DOUBLE_GAUGE;
    }

    @Override
    public Data<?> getData() {
        return metric.isCounter()
                ? SumData.createDoubleSumData(true, AggregationTemporality.CUMULATIVE, points)
                : GaugeData.createDoubleGaugeData(points);
    }
}
