package kraftlet.exporter.metrics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import kraftlet.exporter.metrics.Metric.Distribution;
import kraftlet.exporter.metrics.Metric.Family;
import kraftlet.exporter.metrics.Metric.Sample;

/** A metric of the catalogue, and how its series are read off a report. */
record Entry(Metric metric, BiConsumer<Reading, Series> values) {
    /** Collects one metric's series. */
    static final class Series {
        private final List<Sample> samples = new ArrayList<>();
        private final List<Distribution> distributions = new ArrayList<>();

        void add(double value, String... labelValues) {
            samples.add(new Sample(List.of(labelValues), value));
        }

        void add(List<Double> bounds, List<Long> counts, double sum, String... labelValues) {
            distributions.add(new Distribution(List.of(labelValues), bounds, counts, sum));
        }
    }

    static Entry gauge(String name, String help, List<String> labels, BiConsumer<Reading, Series> values) {
        return new Entry(new Metric(name, help, labels, Metric.Type.GAUGE), values);
    }

    static Entry counter(String name, String help, List<String> labels, BiConsumer<Reading, Series> values) {
        return new Entry(new Metric(name, help, labels, Metric.Type.COUNTER), values);
    }

    static Entry histogram(String name, String help, List<String> labels, BiConsumer<Reading, Series> values) {
        return new Entry(new Metric(name, help, labels, Metric.Type.HISTOGRAM), values);
    }

    Family read(Reading reading) {
        Series series = new Series();
        values.accept(reading, series);
        return new Family(metric, series.samples, series.distributions);
    }
}
