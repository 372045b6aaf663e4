package kraftlet.exporter.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Shop;
import kraftlet.exporter.history.Change;
import kraftlet.exporter.history.History;
import kraftlet.exporter.history.Occurrence;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.questions.Questions;
import kraftlet.exporter.render.page.PageRequest;
import kraftlet.exporter.render.page.StatusPage;
import kraftlet.exporter.render.text.ReportText;
import kraftlet.exporter.render.text.Style;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What the history holds reaches the report, the terminal and the page. */
class ChangesShownTest {
    private static final Snapshot CLUSTER = snapshot(Shop.with());
    private static final Report REPORT = Diagnosis.DEFAULT.report(CLUSTER, NOW);
    private static final Problem OPEN = REPORT.problems().get(0);
    private static final Change TAINT = new Change(
            NOW.minusSeconds(3660),
            ObjectRef.node("k"),
            Change.Type.TAINT,
            "repair",
            "",
            "repair:NoSchedule",
            "<b>ops",
            true);
    private static final Views VIEWS = new Views(
            Provenance.UNNAMED,
            REPORT,
            new Questions(Diagnosis.DEFAULT.runtimes(), CLUSTER),
            new History(
                    NOW.minusSeconds(86_400),
                    null,
                    Map.of(OPEN.id(), occurrence(OPEN.id(), "harbor", null, List.of())),
                    List.of(
                            occurrence("0123456789ab", "orchard", NOW.minusSeconds(600), List.of()),
                            occurrence("ba9876543210", "harbor", NOW.minusSeconds(900), List.of(OPEN.id()))),
                    Map.of(),
                    Map.of()));

    private static Occurrence occurrence(
            String id, String project, @Nullable Instant resolved, List<String> continuedAs) {
        return new Occurrence(
                id,
                new Occurrence.Description(
                        OPEN.subject(),
                        OPEN.runtime(),
                        OPEN.state(),
                        OPEN.cause(),
                        OPEN.fault(),
                        "",
                        "Six of " + project + " were stuck.",
                        OPEN.oldest().words()),
                NOW.minusSeconds(3600),
                NOW.minusSeconds(3600),
                resolved,
                new Occurrence.Impact(
                        6, 6, 18_000, List.of(new Occurrence.Share(project, 6, 18_000)), false, List.of("blog")),
                List.of(TAINT),
                continuedAs);
    }

    private static String page(Filter filter) {
        return StatusPage.render(VIEWS, new PageRequest(filter, 1, List.of()), "test");
    }

    @Test
    void anOpenProblemShowsWhatChangedAsACoincidence() {
        Filter one = Filter.ALL.with(Field.NAME, "shop-dfw-4");
        Style plain = new Style(false, false);

        assertThat(List.of(
                        ReportText.of(VIEWS.of(Filter.ALL), Filter.ALL, plain),
                        ReportText.of(VIEWS.of(one), one, plain),
                        page(one)))
                .allSatisfy(text -> assertThat(text)
                        .contains("coincidence", "1m before it began: Node k got the taint repair:NoSchedule"));
        assertThat(page(one)).doesNotContain("<b>ops");
        assertThat(new String(Json.write(VIEWS.of(Filter.ALL)), UTF_8)).contains("\"manager\": \"<b>ops\"");
    }

    @Test
    void thePageListsWhatEndedAndDoesNotCallAChangeOfCauseARecovery() {
        assertThat(page(Filter.ALL))
                .containsSubsequence(
                        "Recently resolved", "Six of orchard", "10m ago", "50m", "Six of harbor", "not all recovered");
        assertThat(page(Filter.ALL.with(Field.PROJECT, "orchard")))
                .contains("Six of orchard")
                .doesNotContain("Six of harbor", "not all recovered");
    }

    @Test
    void aLinkToAProblemThatIsOverOpensItsHistory() {
        assertThat(page(Filter.ALL.with(Field.PROBLEM, "0123456789ab")))
                .contains(
                        "This problem is over",
                        "Six of orchard",
                        "18000 instance-seconds",
                        "2026-09-14 18:50:00 UTC",
                        "repair:NoSchedule",
                        "blog");
        assertThat(page(Filter.ALL.with(Field.PROBLEM, "ba9876543210")))
                .contains("not all that was stuck has recovered")
                .doesNotContain("is over");
        assertThat(page(Filter.ALL.with(Field.PROBLEM, "ffffffffffff"))).contains("remembers no such problem");
    }
}
