package kraftlet.tools.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A Markdown table, as docs/performance.md has it. */
final class Table {
    private final List<String> lines = new ArrayList<>();

    Table(String... titles) {
        row(titles);
        lines.add("|" + String.join("", Collections.nCopies(titles.length, "---|")));
    }

    void row(String... cells) {
        lines.add("| " + String.join(" | ", cells) + " |");
    }

    static String number(double value) {
        return String.format(Locale.ROOT, value < 0.1 ? "%.3f" : value < 10 ? "%.2f" : "%,.0f", value);
    }

    /** Blank where there is no target. */
    static String verdict(double value, Double target) {
        if (target == null) {
            return "";
        }
        return number(target).replaceFirst("\\.0*$|(\\.\\d*?)0+$", "$1") + (value <= target ? ": met" : ": **missed**");
    }

    @Override
    public String toString() {
        return String.join("\n", lines) + "\n";
    }
}
