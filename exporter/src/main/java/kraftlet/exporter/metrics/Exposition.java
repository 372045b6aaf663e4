package kraftlet.exporter.metrics;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import io.prometheus.client.hotspot.GarbageCollectorExports;
import io.prometheus.client.hotspot.MemoryPoolsExports;
import io.prometheus.client.hotspot.StandardExports;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import kraftlet.exporter.report.Report;
import org.jspecify.annotations.Nullable;

/** The catalogue and the process's own metrics, as Prometheus text or OpenMetrics. */
public final class Exposition {
    private final Catalogue catalogue;
    private final List<Collector> process =
            List.of(new StandardExports(), new MemoryPoolsExports(), new GarbageCollectorExports());

    public Exposition(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    /** The format for a request's Accept header. */
    public static String contentType(@Nullable String accept) {
        return TextFormat.chooseContentType(accept);
    }

    public String write(Report report, String contentType) {
        StringBuilder text = new StringBuilder(1 << 16);
        SampleLines lines = new SampleLines(text, contentType.equals(TextFormat.CONTENT_TYPE_OPENMETRICS_100));
        catalogue.collect(report).forEach(lines::write);

        List<MetricFamilySamples> families = new ArrayList<>();
        process.forEach(collector -> families.addAll(collector.collect()));
        StringWriter rest = new StringWriter();
        try {
            TextFormat.writeFormat(contentType, rest, Collections.enumeration(families));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.append(rest.getBuffer()).toString();
    }
}
