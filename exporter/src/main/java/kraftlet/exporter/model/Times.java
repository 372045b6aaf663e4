package kraftlet.exporter.model;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Reads timestamps and compares them. */
public final class Times {
    private static final String CANONICAL = "0000-00-00T00:00:00Z";

    private Times() {}

    /** RFC 3339, also with the spaces that YAML libraries write and the offset of {@code date +%z}. */
    public static Instant parse(String text) {
        try {
            if (isCanonical(text)) {
                return LocalDateTime.of(
                                number(text, 0, 4),
                                number(text, 5, 7),
                                number(text, 8, 10),
                                number(text, 11, 13),
                                number(text, 14, 16),
                                number(text, 17, 19))
                        .toInstant(ZoneOffset.UTC);
            }
            String strict = text.strip();
            if (!strict.endsWith("Z") || strict.contains(" ")) {
                strict = strict.replaceFirst(" ", "T").replace(" ", "").replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
            }
            Instant time = OffsetDateTime.parse(strict).toInstant();
            if (Math.abs(time.getEpochSecond()) > Duration.ofDays(10_000 * 366L).toSeconds()) {
                throw new DateTimeException("out of range");
            }
            return time;
        } catch (DateTimeException e) {
            throw new BadInputException(
                    "'" + Text.clip(text, 64) + "' is not a time with a zone, such as 2026-09-14T19:00:00Z", e);
        }
    }

    /** The one form that Kubernetes writes, which needs none of the work of a general parser. */
    private static boolean isCanonical(String text) {
        boolean matches = text.length() == CANONICAL.length();
        for (int i = 0; matches && i < text.length(); i++) {
            char c = text.charAt(i);
            matches = CANONICAL.charAt(i) == (c >= '0' && c <= '9' ? '0' : c);
        }
        return matches;
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    public static Instant earlier(Instant a, Instant b) {
        return a.isBefore(b) ? a : b;
    }

    public static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }

    /** Whole seconds, and zero where clocks disagree about which came first. */
    public static long secondsBetween(Instant from, Instant to) {
        return from.isAfter(to) ? 0 : from.until(to, ChronoUnit.SECONDS);
    }
}
