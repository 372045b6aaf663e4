package kraftlet.exporter.testkit;

import java.util.Map;

/** One series and its value. The name is empty where a query dropped it. */
public record Sample(String name, Map<String, String> labels, double value) {
    /** The label's value, or the empty string, as in PromQL. */
    public String label(String label) {
        return labels.getOrDefault(label, "");
    }

    /** Whether it has all these labels, given as name, value, name, value. */
    public boolean has(String... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            if (!label(pairs[i]).equals(pairs[i + 1])) {
                return false;
            }
        }
        return true;
    }
}
