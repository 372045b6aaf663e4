package kraftlet.exporter.render;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a placement service needs of a report. It names no tenant. */
public record RuntimesView(
        @Nullable String cluster, @Nullable String origin, Instant time, boolean stale, List<RuntimeView> runtimes) {}
