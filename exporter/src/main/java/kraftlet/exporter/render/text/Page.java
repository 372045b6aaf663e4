package kraftlet.exporter.render.text;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Remedy;
import org.jspecify.annotations.Nullable;

/** Lines, labelled fields and tables. All text is made printable, so the only escapes that reach a terminal are colours. */
final class Page {
    private static final int WIDTH = 100;
    private static final String INDENT = " ".repeat(14);

    enum Tone {
        PLAIN(""),
        BOLD("1"),
        GOOD("1;32"),
        WARNING("1;33"),
        BAD("1;31");

        private final String code;

        Tone(String code) {
            this.code = code;
        }
    }

    record Cell(String text, Tone tone) {
        static Cell of(Object value) {
            return new Cell(value.toString(), Tone.PLAIN);
        }
    }

    private final StringBuilder out = new StringBuilder();
    private final boolean colour;

    Page(Style style) {
        this.colour = style.colour();
    }

    /** Never wrapped, so that grep finds all of it. */
    void line(Tone tone, String text) {
        out.append(paint(tone, Text.printable(text).stripTrailing())).append('\n');
    }

    void line(String text) {
        line(Tone.PLAIN, text);
    }

    void blank() {
        line("");
    }

    void notes(List<String> notes) {
        notes.forEach(note -> line("Note: " + note));
    }

    /** A wrapped paragraph beside its label; nothing if there is no value. */
    void field(String label, @Nullable String value) {
        if (value == null || value.isEmpty()) {
            return;
        }
        StringBuilder current = new StringBuilder(margin(label));
        for (String word : value.split(" ", -1)) {
            if (current.length() > INDENT.length() && current.length() + word.length() > WIDTH) {
                line(current.toString());
                current = new StringBuilder(INDENT);
            }
            current.append(word).append(' ');
        }
        line(current.toString());
    }

    /** Its command has a line to itself and is never wrapped, so that it can be pasted. */
    void remedy(@Nullable String text) {
        Remedy remedy = Remedy.of(requireNonNullElse(text, ""));
        field("Remedy", remedy.advice());
        if (!remedy.command().isEmpty()) {
            line(INDENT + "  " + remedy.command());
        }
    }

    /** Several paragraphs beside one label. */
    void fields(String label, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            field(i == 0 ? label : "", values.get(i));
        }
    }

    /** Unwrapped lines beside one label. */
    void lines(String label, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            line(margin(i == 0 ? label : "") + values.get(i));
        }
    }

    void table(List<String> headings, List<List<Cell>> rows) {
        List<List<Cell>> all = new ArrayList<>(rows);
        all.add(
                0,
                headings.stream().map(heading -> new Cell(heading, Tone.BOLD)).toList());
        int[] widths = new int[headings.size()];
        for (List<Cell> row : all) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], Text.printable(row.get(i).text).length());
            }
        }
        for (List<Cell> row : all) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String text = Text.printable(row.get(i).text);
                line.append(paint(row.get(i).tone, text)).append(" ".repeat(widths[i] - text.length() + 2));
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }

    /** "lab: ", or nothing for a cluster that has no name. */
    static String lead(@Nullable String cluster) {
        return cluster == null ? "" : cluster + ": ";
    }

    /** "cause (detail)". */
    static String cause(@Nullable String cause, @Nullable String detail) {
        return requireNonNullElse(cause, "") + (detail == null || detail.isEmpty() ? "" : " (" + detail + ")");
    }

    static Tone tone(boolean known, boolean yes) {
        if (!known) {
            return Tone.WARNING;
        }
        return yes ? Tone.GOOD : Tone.BAD;
    }

    private static String margin(String label) {
        return String.format("  %-12s", label);
    }

    private String paint(Tone tone, String text) {
        return colour && tone != Tone.PLAIN ? "\033[" + tone.code + "m" + text + "\033[0m" : text;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
