package kraftlet.exporter.web;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;

/** The runbooks that the alerts link to, which scripts/generate copies from alerts/runbooks. */
public final class Runbooks {
    private Runbooks() {}

    /** The Markdown of a file such as {@code KraftletOutage.md}. They are seldom asked for, so none is kept in memory. */
    public static Optional<String> text(String name) {
        try (InputStream all = Runbooks.class.getResourceAsStream("runbooks.json")) {
            return JsonMapper.shared().readTree(all).path(name).stringValueOpt();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
