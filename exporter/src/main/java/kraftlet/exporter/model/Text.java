package kraftlet.exporter.model;

/** Makes text from the cluster or a user safe to show: bounded, and unable to steer a terminal or forge a log line. */
public final class Text {
    private Text() {}

    /** At most {@code limit} characters, ending in an ellipsis if cut, and never cut inside a surrogate pair. */
    public static String clip(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(limit - 2)) ? limit - 2 : limit - 1;
        return text.substring(0, end) + "…";
    }

    /** One line, with control characters, and all that draw nothing and so can hide text, spelled out as JSON writes them. */
    public static String printable(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (c == '\n') {
                out.append("\\n");
            } else if (isInvisible(c)) {
                for (char half : Character.toChars(c)) {
                    out.append(String.format("\\u%04x", (int) half));
                }
            } else {
                out.appendCodePoint(c);
            }
        }
        return out.toString();
    }

    private static boolean isInvisible(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED -> true;
            default -> c >= 0x34F && drawsNothing(c);
        };
    }

    /** The letters and marks that Unicode calls default ignorable, such as variation selectors, and the blank Braille cell. */
    private static boolean drawsNothing(int c) {
        return c == 0x34F
                || c == 0x115F
                || c == 0x1160
                || c == 0x17B4
                || c == 0x17B5
                || (c >= 0x180B && c <= 0x180F)
                || c == 0x2800
                || c == 0x3164
                || (c >= 0xFE00 && c <= 0xFE0F)
                || c == 0xFFA0
                || (c >= 0xE0000 && c <= 0xE0FFF);
    }

    /** "1 node", "3 nodes". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The two largest units that matter: "4d", "2h 5m", "40s". */
    public static String duration(long seconds) {
        long[] sizes = {86_400, 3_600, 60, 1};
        String units = "dhms";
        for (int i = 0; i < sizes.length - 1; i++) {
            if (seconds >= sizes[i]) {
                long rest = seconds % sizes[i] / sizes[i + 1];
                return "" + seconds / sizes[i] + units.charAt(i) + (rest == 0 ? "" : " " + rest + units.charAt(i + 1));
            }
        }
        return seconds + "s";
    }
}
