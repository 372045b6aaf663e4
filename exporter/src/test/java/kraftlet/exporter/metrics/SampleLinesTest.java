package kraftlet.exporter.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SampleLinesTest {
    @ParameterizedTest
    @ValueSource(strings = {TextFormat.CONTENT_TYPE_004, TextFormat.CONTENT_TYPE_OPENMETRICS_100})
    void everyMetricIsWrittenAsSimpleclientWouldWriteIt(String format) throws IOException {
        StringBuilder ours = new StringBuilder();
        List<MetricFamilySamples> theirs = new ArrayList<>();
        for (Metric metric : Catalogue.metrics()) {
            List<String> labels = Collections.nCopies(metric.labels().size(), "a\\\"b\" \\n ü");
            List<Metric.Sample> samples = DoubleStream.of(0, 1, -1, 0.25, 9_999_999, 1e7, 1.8e9, 1e-9, Double.NaN)
                    .mapToObj(value -> new Metric.Sample(labels, value))
                    .toList();
            new SampleLines(ours, !format.equals(TextFormat.CONTENT_TYPE_004))
                    .write(new Metric.Family(metric, samples));
            theirs.add(new MetricFamilySamples(
                    metric.name(),
                    Collector.Type.valueOf(metric.type().name()),
                    metric.help(),
                    samples.stream()
                            .map(sample -> new MetricFamilySamples.Sample(
                                    metric.name(), metric.labels(), labels, sample.value()))
                            .toList()));
        }

        StringWriter expected = new StringWriter();
        TextFormat.writeFormat(format, expected, Collections.enumeration(theirs));
        assertThat(ours.toString()).isEqualTo(expected.toString().replace("# EOF\n", ""));
    }
}
