package kraftlet.exporter.render;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.time.Instant;
import java.util.List;
import kraftlet.exporter.report.Census.Advertisement;
import org.jspecify.annotations.Nullable;

/** What a placement service needs of a report. It names no tenant. */
public record RuntimesView(
        @Nullable String cluster,
        @Nullable String origin,
        Instant time,
        boolean stale,
        @Nullable String coverage,
        List<RuntimeView> runtimes,
        @JsonInclude(Include.NON_EMPTY) List<Advertisement> advertised) {}
