package kraftlet.exporter.metrics;

import java.util.List;
import kraftlet.exporter.model.Labelled;

/** A metric's name, help, labels and type. */
public record Metric(String name, String help, List<String> labels, Type type) {
    public enum Type implements Labelled {
        GAUGE,
        COUNTER,
        HISTOGRAM
    }

    /** One series of a gauge or a counter: its label values, in the order of the metric's labels. */
    public record Sample(List<String> labelValues, double value) {}

    /**
     * One series of a histogram.
     *
     * @param bounds the buckets' inclusive upper bounds, ascending, without infinity
     * @param counts the observations in each bucket alone; the last is of those above every bound
     */
    public record Distribution(List<String> labelValues, List<Double> bounds, List<Long> counts, double sum) {}

    /** A metric with its series at one time: distributions for a histogram, and otherwise samples. */
    public record Family(Metric metric, List<Sample> samples, List<Distribution> distributions) {
        public Family(Metric metric, List<Sample> samples) {
            this(metric, samples, List.of());
        }
    }

    /** A counter if the name ends in {@code _total}, else a gauge. */
    public Metric(String name, String help, List<String> labels) {
        this(name, help, labels, name.endsWith("_total") ? Type.COUNTER : Type.GAUGE);
    }

    public boolean isCounter() {
        return type == Type.COUNTER;
    }

    /** The names that a query uses. A histogram's {@code _bucket} series have the label {@code le} too. */
    public List<String> seriesNames() {
        return type == Type.HISTOGRAM ? List.of(name + "_bucket", name + "_count", name + "_sum") : List.of(name);
    }
}
