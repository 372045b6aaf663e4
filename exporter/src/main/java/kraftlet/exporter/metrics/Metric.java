package kraftlet.exporter.metrics;

import java.util.List;

/** A metric's name, help and labels. It is a counter if its name ends in {@code _total}, else a gauge. */
public record Metric(String name, String help, List<String> labels) {
    /** One series: its label values, in the order of the metric's labels. */
    public record Sample(List<String> labelValues, double value) {}

    /** A metric with its series at one time. */
    public record Family(Metric metric, List<Sample> samples) {}

    public boolean isCounter() {
        return name.endsWith("_total");
    }
}
