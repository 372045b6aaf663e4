package kraftlet.exporter.render;

/**
 * A remedy, split so that its command can reach the clipboard whole.
 *
 * @param command empty if it has none
 */
public record Remedy(String advice, String command) {
    /** A command comes last, after a colon, and no full stop follows it. */
    public static Remedy of(String text) {
        int colon = text.endsWith(".") ? -1 : text.indexOf(": kubectl ");
        return colon < 0 ? new Remedy(text, "") : new Remedy(text.substring(0, colon + 1), text.substring(colon + 2));
    }
}
