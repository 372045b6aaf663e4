package kraftlet.exporter.metrics;

import io.prometheus.client.Collector;
import java.util.List;
import java.util.stream.Stream;

/** Writes what simpleclient would. It escapes label values a character at a time, which took half of a scrape. */
record SampleLines(StringBuilder text, boolean isOpenMetrics) {
    /** From here on Java writes a double with an exponent. */
    private static final double PLAIN_BELOW = 1e7;

    void write(Metric.Family family) {
        Metric metric = family.metric();
        String name = isOpenMetrics && metric.isCounter()
                ? metric.name().substring(0, metric.name().lastIndexOf("_total"))
                : metric.name();
        String help = "# HELP " + name + " " + metric.help() + "\n";
        String type = "# TYPE " + name + " " + metric.type().label() + "\n";
        text.append(isOpenMetrics ? type + help : help + type);
        Labels labels = new Labels(metric.labels());
        for (Metric.Sample sample : family.samples()) {
            line(metric.name(), labels, sample.labelValues(), sample.value());
        }
        family.distributions().forEach(distribution -> histogram(metric, distribution));
    }

    private void histogram(Metric metric, Metric.Distribution series) {
        Labels labels = new Labels(plus(metric.labels(), "le"));
        double count = 0;
        for (int i = 0; i < series.counts().size(); i++) {
            count += series.counts().get(i).doubleValue();
            double bound = i < series.bounds().size() ? series.bounds().get(i) : Double.POSITIVE_INFINITY;
            line(
                    metric.name() + "_bucket",
                    labels,
                    plus(series.labelValues(), Collector.doubleToGoString(bound)),
                    count);
        }
        line(metric.name() + "_count", new Labels(metric.labels()), series.labelValues(), count);
        line(metric.name() + "_sum", new Labels(metric.labels()), series.labelValues(), series.sum());
    }

    private void line(String name, Labels labels, List<String> values, double value) {
        text.append(name);
        for (int i = 0; i < values.size(); i++) {
            text.append(labels.pair(i, values.get(i)));
        }
        text.append(values.isEmpty() ? " " : isOpenMetrics ? "} " : ",} ");
        if (value > 0 && value < PLAIN_BELOW && value == Math.rint(value)) {
            text.append((int) value).append(".0\n");
        } else {
            text.append(Collector.doubleToGoString(value)).append('\n');
        }
    }

    /** A metric's labels, each with its text in the last series, since the next mostly has the same. */
    private static final class Labels {
        private final List<String> names;
        private final String[] values;
        private final String[] pairs;

        Labels(List<String> names) {
            this.names = names;
            values = new String[names.size()];
            pairs = new String[names.size()];
        }

        /** {@link MetricReader.Series} has spelt out any line break already. */
        String pair(int i, String value) {
            if (!value.equals(values[i])) {
                values[i] = value;
                pairs[i] = (i == 0 ? "{" : ",") + names.get(i) + "=\""
                        + value.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
            }
            return pairs[i];
        }
    }

    private static List<String> plus(List<String> items, String last) {
        return Stream.concat(items.stream(), Stream.of(last)).toList();
    }
}
