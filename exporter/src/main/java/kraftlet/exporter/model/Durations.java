package kraftlet.exporter.model;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("\\G([0-9]{1,6}(?:\\.[0-9]{1,6})?)(ms|s|m|h|d)");
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    private Durations() {}

    /** A duration as Prometheus and kubectl write it: 90s, 1m30s, 1.5h. */
    public static Duration parse(String text) {
        Duration total = Duration.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            total = total.plusMillis(Math.round(Double.parseDouble(part.group(1))
                    * requireNonNull(MILLIS.get(part.group(2))).doubleValue()));
        }
        if (text.isEmpty() || (end < text.length() && !text.equals("0"))) {
            throw new BadInputException(
                    "'" + Text.clip(text, 64) + "' is not a duration with a unit, such as 60s or 1m30s");
        }
        return total;
    }
}
