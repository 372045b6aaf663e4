package kraftlet.exporter.metrics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import kraftlet.exporter.metrics.Metric.Distribution;
import kraftlet.exporter.metrics.Metric.Family;
import kraftlet.exporter.metrics.Metric.Sample;
import kraftlet.exporter.model.Text;

/** A metric of the catalogue, and how its series are read off a report. */
record MetricReader(Metric metric, BiConsumer<Reading, Series> values) {
    /** Collects one metric's series. No two have the same labels, which would make a scraper refuse one. */
    static final class Series {
        private static final int LONGEST_VALUE = 253;

        private final Map<List<String>, Double> values = new LinkedHashMap<>();
        private final List<Distribution> distributions = new ArrayList<>();
        private String[] last = {};

        /** Of two values for one series, the larger stays. */
        void add(double value, String... labelValues) {
            values.merge(labels(labelValues), value, Math::max);
        }

        void add(List<Double> bounds, List<Long> counts, double sum, String... labelValues) {
            distributions.add(new Distribution(labels(labelValues), bounds, counts, sum));
        }

        /** Two values for one series are summed. */
        void count(int value, String... labelValues) {
            values.merge(labels(labelValues), (double) value, Double::sum);
        }

        /** Labels end up in pages and terminals, where a control or bidirectional character could forge text. */
        @SuppressWarnings(
                "ReferenceEquality") // Most values are the very same as in the series before, and were checked there.
        private List<String> labels(String[] texts) {
            for (int i = 0; i < texts.length; i++) {
                if ((i >= last.length || texts[i] != last[i]) && !isPlainAscii(texts[i])) {
                    texts[i] = Text.clip(Text.printable(texts[i]), LONGEST_VALUE);
                }
            }
            last = texts;
            return List.of(texts);
        }

        private static boolean isPlainAscii(String text) {
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                if (c < ' ' || c > '~') {
                    return false;
                }
            }
            return true;
        }
    }

    static MetricReader gauge(String name, String help, List<String> labels, BiConsumer<Reading, Series> values) {
        return new MetricReader(new Metric(name, help, labels, Metric.Type.GAUGE), values);
    }

    static MetricReader counter(String name, String help, List<String> labels, BiConsumer<Reading, Series> values) {
        return new MetricReader(new Metric(name, help, labels, Metric.Type.COUNTER), values);
    }

    static MetricReader histogram(String name, String help, List<String> labels, BiConsumer<Reading, Series> values) {
        return new MetricReader(new Metric(name, help, labels, Metric.Type.HISTOGRAM), values);
    }

    Family read(Reading reading) {
        Series series = new Series();
        values.accept(reading, series);
        List<Sample> samples = new ArrayList<>(series.values.size());
        series.values.forEach((labels, value) -> samples.add(new Sample(labels, value)));
        return new Family(metric, samples, series.distributions);
    }
}
