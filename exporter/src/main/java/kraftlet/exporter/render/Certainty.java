package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.render.ReportView.SourceView;
import kraftlet.exporter.report.Report;
import org.jspecify.annotations.Nullable;

/**
 * How far a report can be relied on.
 *
 * @param known whether a lack of findings shows that all is well: the data is fresh, and there is no gap
 * @param confirmed when the API server last confirmed all that is shown; an older exporter does not say
 * @param coverage what a dump covers; null for a live cluster
 * @param gaps why something may be stuck that has no finding, a sentence each
 */
public record Certainty(
        boolean known,
        @Nullable Instant confirmed,
        @Nullable String coverage,
        List<String> gaps) {

    public Certainty {
        gaps = requireNonNullElse(gaps, List.of());
    }

    /** From what an exporter sends that does not judge this itself. Its notes are released text, and so will not change. */
    static Certainty ofOlderExporter(Instant time, boolean stale, List<SourceView> sources, List<String> notes) {
        List<String> gaps = new ArrayList<>();
        long age = 0;
        for (SourceView source : sources) {
            if (source.resource().equals(ApiResource.INSTANCES.plural())
                    && source.state().equals(SourceHealth.State.FORBIDDEN.label())) {
                gaps.add(Report.INSTANCES_FORBIDDEN);
            }
            age = source.stale() && source.listed() ? Math.max(age, source.ageSeconds()) : age;
        }
        notes.stream()
                .filter(note -> note.matches("(?s)Some (instances|pods|nodes) do not decode.*"))
                .forEach(gaps::add);
        return new Certainty(!stale && gaps.isEmpty(), time.minusSeconds(age), null, gaps);
    }

    Certainty withGap(String gap) {
        List<String> more = new ArrayList<>(gaps);
        if (!more.contains(gap)) {
            more.add(gap);
        }
        return new Certainty(false, confirmed, coverage, more);
    }
}
