package kraftlet.exporter.monitoring;

import java.time.Duration;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the instance pages to their promises over seeded random histories. A failure names the seed as its cluster,
 * and gives the second of the first breach. -Dhistories.first chooses other seeds.
 */
@Execution(ExecutionMode.CONCURRENT)
class HistoriesIT {
    private static final String PAGED =
            "group by (cluster) (ALERTS{alertname=~'KraftletInstances.+|KraftletRuntimeMissing', alertstate='firing'})";
    /** More would pass the limit of promtool on samples per query. */
    private static final int HISTORIES = 40;

    private static final Duration END = Duration.ofMinutes(History.MINUTES);

    @ParameterizedTest(name = "scraped and evaluated every {0} s")
    @ValueSource(ints = {30, 60})
    void aStuckInstanceIsPagedInTimeAndWithoutAGapAndNothingElseIs(int seconds) {
        Timeline timeline = new Timeline(Duration.ofSeconds(seconds));
        long first = Long.getLong("histories.first", 0) + seconds * 1000L;
        for (long seed = first; seed < first + HISTORIES; seed++) {
            new History(seed, timeline).play();
        }
        String pagedBefore = PAGED.replace("})", "} offset %ds)".formatted(seconds));

        never(timeline, "late", "must_page == 1 unless on (cluster) " + PAGED);
        never(timeline, "gap", "overdue == 1 and on (cluster) %s unless on (cluster) %s".formatted(pagedBefore, PAGED));
        never(timeline, "needless", "may_page == 0 and on (cluster) " + PAGED);
        // The histories reach what is checked.
        for (String reached : new String[] {"must_page", "ALERTS{alertname='KraftletInstancesStuck'}"}) {
            timeline.expect(END, "group(max_over_time(%s[1d]) == 1)".formatted(reached), 1);
        }
        timeline.check();
    }

    private static void never(Timeline timeline, String breach, String condition) {
        String query = "label_replace(min_over_time((time() + 0 * (%s))[10m:%ds]), 'breach', '%s', '', '')"
                .formatted(condition, timeline.step(), breach);
        // In parts, since promtool loads at most 10,000 samples per query.
        for (int minute = 10; minute <= History.MINUTES; minute += 10) {
            timeline.expectNothing(Duration.ofMinutes(minute), query);
        }
    }
}
