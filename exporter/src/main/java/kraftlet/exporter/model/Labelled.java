package kraftlet.exporter.model;

import java.util.Locale;

/** An enum whose constants appear in metrics and JSON under their own names, in lower case. */
public interface Labelled {
    String name();

    default String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
