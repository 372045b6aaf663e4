package kraftlet.exporter.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What tells an object from an earlier one of the same name. The UUID that an API server gives is kept as two numbers,
 * in under half the memory of its text.
 *
 * @param other the text, if it is no such UUID: whoever writes an Event or an owner reference may put anything there
 */
public record Uid(long high, long low, String other) {
    public static final Uid NONE = new Uid(0, 0, "");

    private static final int LENGTH = 36;

    public static Uid of(String text) {
        if (!isStandard(text)) {
            return text.isEmpty() ? NONE : new Uid(0, 0, Text.clip(text, 253));
        }
        UUID parsed = UUID.fromString(text);
        return new Uid(parsed.getMostSignificantBits(), parsed.getLeastSignificantBits(), "");
    }

    /** The JDK's parser also takes capitals and signs, which would make two texts one. */
    private static boolean isStandard(String text) {
        boolean standard = text.length() == LENGTH && !text.equals("00000000-0000-0000-0000-000000000000");
        for (int i = 0; standard && i < LENGTH; i++) {
            char c = text.charAt(i);
            standard = (i == 8 || i == 13 || i == 18 || i == 23)
                    ? c == '-'
                    : ((c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'));
        }
        return standard;
    }

    public boolean isEmpty() {
        return equals(NONE);
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Uid uid && high == uid.high && low == uid.low && other.equals(uid.other);
    }

    @Override
    public int hashCode() {
        return other.isEmpty() ? KeyedHash.hashCode(high, low) : KeyedHash.hashCode(other);
    }

    @Override
    public String toString() {
        return high == 0 && low == 0 ? other : new UUID(high, low).toString();
    }
}
