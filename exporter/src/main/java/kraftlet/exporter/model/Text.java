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

    /** One line, with control and invisible formatting characters spelled out as escapes. */
    public static String printable(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                out.append("\\n");
            } else if (isInvisible(c)) {
                out.append(String.format("\\u%04x", (int) c));
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }

    private static boolean isInvisible(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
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
