package kraftlet.exporter.render;

import kraftlet.exporter.model.Labelled;

/**
 * Which cluster a report is about, and where its objects came from.
 *
 * @param cluster empty if nothing names it
 */
public record Provenance(String cluster, Origin origin) {
    public static final Provenance UNNAMED = new Provenance("", Origin.LIVE);

    public enum Origin implements Labelled {
        LIVE,
        FILE,
        DEMO
    }
}
