package kraftlet.exporter.metrics;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.Collector.MetricFamilySamples.Sample;
import io.prometheus.client.exporter.common.TextFormat;
import io.prometheus.client.hotspot.GarbageCollectorExports;
import io.prometheus.client.hotspot.MemoryPoolsExports;
import io.prometheus.client.hotspot.StandardExports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.report.Report;
import org.jspecify.annotations.Nullable;

/** The catalogue and the process's own metrics, as Prometheus text or OpenMetrics. */
public final class Exposition {
    private final Catalogue catalogue;
    private final List<Collector> process =
            List.of(new StandardExports(), new MemoryPoolsExports(), new GarbageCollectorExports());

    public Exposition(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    /** The format for a request's Accept header. */
    public static String contentType(@Nullable String accept) {
        return TextFormat.chooseContentType(accept);
    }

    public String write(Report report, String contentType) {
        List<MetricFamilySamples> families = new ArrayList<>();
        catalogue.collect(report).forEach(family -> families.add(adapt(family)));
        process.forEach(collector -> families.addAll(collector.collect()));
        TextWriter text = new TextWriter();
        try {
            TextFormat.writeFormat(contentType, text, Collections.enumeration(families));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.builder.toString();
    }

    private static MetricFamilySamples adapt(Metric.Family family) {
        Metric metric = family.metric();
        List<Sample> samples = new ArrayList<>(family.samples().size());
        for (Metric.Sample sample : family.samples()) {
            samples.add(new Sample(metric.name(), metric.labels(), sample.labelValues(), sample.value()));
        }
        family.distributions().forEach(distribution -> addHistogram(metric, distribution, samples));
        Collector.Type type = switch (metric.type()) {
            case GAUGE -> Collector.Type.GAUGE;
            case COUNTER -> Collector.Type.COUNTER;
            case HISTOGRAM -> Collector.Type.HISTOGRAM;
        };
        return new MetricFamilySamples(metric.name(), type, metric.help(), samples);
    }

    private static void addHistogram(Metric metric, Metric.Distribution series, List<Sample> samples) {
        double count = 0;
        for (int i = 0; i < series.counts().size(); i++) {
            count += series.counts().get(i).doubleValue();
            double bound = i < series.bounds().size() ? series.bounds().get(i) : Double.POSITIVE_INFINITY;
            samples.add(new Sample(
                    metric.name() + "_bucket",
                    plus(metric.labels(), "le"),
                    plus(series.labelValues(), Collector.doubleToGoString(bound)),
                    count));
        }
        samples.add(new Sample(metric.name() + "_count", metric.labels(), series.labelValues(), count));
        samples.add(new Sample(metric.name() + "_sum", metric.labels(), series.labelValues(), series.sum()));
    }

    private static List<String> plus(List<String> items, String last) {
        return Stream.concat(items.stream(), Stream.of(last)).toList();
    }

    /** simpleclient writes label values a character at a time, and the JDK's writers take a lock for each. */
    private static final class TextWriter extends Writer {
        private final StringBuilder builder = new StringBuilder(1 << 16);

        @Override
        public void write(int c) {
            builder.append((char) c);
        }

        @Override
        public void write(String text) {
            builder.append(text);
        }

        @Override
        public void write(char[] text, int offset, int length) {
            builder.append(text, offset, length);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
