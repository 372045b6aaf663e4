package kraftlet.exporter.testkit;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A page of Prometheus text or OpenMetrics. Labels to match are given as name, value, name, value. */
public record Scrape(String text, List<Sample> samples) {
    private static final Pattern LINE = Pattern.compile("([\\w:]+)(?:\\{(.*)})? (\\S+)", Pattern.DOTALL);
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    public static Scrape parse(String text) {
        List<Sample> samples = Pattern.compile("\n")
                .splitAsStream(text)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(Scrape::sample)
                .toList();
        return new Scrape(text, samples);
    }

    public List<Sample> series(String name, String... labels) {
        return samples.stream()
                .filter(sample -> sample.name().equals(name) && sample.has(labels))
                .toList();
    }

    /** The value of the one series that matches; fails if there are none or several. */
    public double value(String name, String... labels) {
        List<Sample> found = series(name, labels);
        if (found.size() != 1) {
            throw new AssertionError("expected one %s%s among %s".formatted(name, List.of(labels), series(name)));
        }
        return found.get(0).value();
    }

    private static Sample sample(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new AssertionError("not a sample: " + line);
        }
        Map<String, String> labels = new TreeMap<>();
        if (parts.group(2) != null) {
            LABEL.matcher(parts.group(2))
                    .results()
                    .forEach(label -> labels.put(label.group(1), unescape(label.group(2))));
        }
        return new Sample(parts.group(1), labels, number(parts.group(3)));
    }

    private static String unescape(String value) {
        return ESCAPE.matcher(value)
                .replaceAll(escape -> escape.group(1).equals("n") ? "\n" : Matcher.quoteReplacement(escape.group(1)));
    }

    static double number(String text) {
        return Double.parseDouble(text.replace("Inf", "Infinity"));
    }
}
