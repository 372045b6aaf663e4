package kraftlet.exporter.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Kubernetes quantities, such as {@code 100m}, {@code 1.5Gi} and {@code 2e3}. */
public final class Quantity {
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final int LONGEST = 256;
    private static final String DECIMAL = "num kMGTPE";
    private static final String BINARY = "KMGTPE";
    private static final Pattern EXPONENT = Pattern.compile("[eE][+-]?[0-9]{1,9}");

    private Quantity() {}

    /** The exact value, within what Kubernetes keeps: rounded up to a billionth, and capped at 2^63-1. */
    public static BigDecimal parse(String text) {
        String quantity = text.strip();
        int start = quantity.startsWith("+") || quantity.startsWith("-") ? 1 : 0;
        int end = start;
        while (end < quantity.length() && "0123456789.".indexOf(quantity.charAt(end)) >= 0) {
            end++;
        }
        try {
            if (quantity.length() > LONGEST) {
                throw new NumberFormatException("too long");
            }
            return bounded(scaled(new BigDecimal(quantity.substring(0, end)), quantity.substring(end)));
        } catch (NumberFormatException e) {
            throw new BadInputException("'" + Text.clip(text, 64) + "' is not a quantity, such as 500m or 2Gi", e);
        }
    }

    private static BigDecimal scaled(BigDecimal number, String suffix) {
        if (suffix.isEmpty()) {
            return number;
        }
        int decimal = DECIMAL.indexOf(suffix.charAt(0));
        if (suffix.length() == 1 && decimal >= 0) {
            return number.scaleByPowerOfTen(3 * (decimal - 3));
        }
        int binary = BINARY.indexOf(suffix.charAt(0));
        if (suffix.length() == 2 && suffix.charAt(1) == 'i' && binary >= 0) {
            return number.multiply(BigDecimal.valueOf(1L << (10 * (binary + 1))));
        }
        if (EXPONENT.matcher(suffix).matches()) {
            // Beyond this range every number is capped or rounded anyway, and arithmetic on it would take minutes.
            int exponent = Integer.parseInt(suffix.substring(1));
            return number.scaleByPowerOfTen(Math.max(-2 * LONGEST, Math.min(2 * LONGEST, exponent)));
        }
        throw new NumberFormatException("unknown suffix");
    }

    private static BigDecimal bounded(BigDecimal value) {
        BigDecimal capped = value.min(LARGEST).max(LARGEST.negate());
        return capped.scale() > 9 ? capped.setScale(9, RoundingMode.UP) : capped;
    }

    /** In the unit that the scheduler counts the resource in, rounded up: thousandths for cpu, else whole units. */
    public static long amount(String resource, BigDecimal value) {
        BigDecimal units = resource.equals(Resources.CPU) ? value.scaleByPowerOfTen(3) : value;
        return units.setScale(0, RoundingMode.CEILING)
                .min(LARGEST)
                .max(BigDecimal.ZERO)
                .longValue();
    }

    /** An {@link #amount} as people write it, exactly. */
    public static String format(String resource, long amount) {
        if (resource.equals(Resources.CPU)) {
            return amount % 1000 == 0 ? Long.toString(amount / 1000) : amount + "m";
        }
        boolean bytes =
                resource.equals(Resources.MEMORY) || resource.endsWith("storage") || resource.startsWith("hugepages-");
        if (!bytes || amount == 0) {
            return Long.toString(amount);
        }
        int power = Long.numberOfTrailingZeros(amount) / 10;
        return power == 0 ? Long.toString(amount) : "" + (amount >> (10 * power)) + BINARY.charAt(power - 1) + "i";
    }
}
