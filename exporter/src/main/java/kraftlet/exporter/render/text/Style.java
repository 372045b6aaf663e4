package kraftlet.exporter.render.text;

import java.util.List;

/**
 * How text is written.
 *
 * @param all whether long lists are written whole
 */
public record Style(boolean colour, boolean all) {
    /** The part of a list that is shown. */
    <T> List<T> first(int few, List<T> items) {
        return all ? items : items.subList(0, Math.min(few, items.size()));
    }

    static String more(int count, String what) {
        return "and " + count + " more" + what + "; --all shows them";
    }
}
