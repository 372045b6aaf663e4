package kraftlet.exporter.monitoring.histories;

import java.time.Duration;
import kraftlet.exporter.monitoring.Timeline;
import kraftlet.exporter.monitoring.histories.Replica.State;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs histories of a cluster's objects through the diagnosis and the rules, in simulated time. A failure names the
 * history as its cluster, and gives the second of the first breach. -Dhistories.first chooses other seeds.
 */
@Execution(ExecutionMode.CONCURRENT)
class HistoriesIT {
    private static final String PAGED = "group by (cluster) (ALERTS{severity='critical',"
            + " alertname!~'KraftletExporterBlind|KraftletClusterSilent', alertstate='firing'})";
    private static final int HISTORIES = 24;
    private static final int KNOWN_MINUTES = 40;

    @ParameterizedTest(name = "scraped and evaluated every {0} s")
    @ValueSource(ints = {30, 60})
    void aStuckInstanceIsPagedInTimeAndWithoutAGapAndNothingElseIs(int seconds) {
        Timeline timeline = new Timeline(Duration.ofSeconds(seconds));
        long first = Long.getLong("histories.first", 0) + seconds * 1000L;
        for (long seed = first; seed < first + HISTORIES; seed++) {
            new RandomHistory(seed).play(timeline);
        }
        String pagedBefore = PAGED.replace("})", "} offset %ds)".formatted(seconds));

        never(timeline, "late", "must_page == 1 unless on (cluster) " + PAGED);
        never(timeline, "gap", "broken == 1 and on (cluster) %s unless on (cluster) %s".formatted(pagedBefore, PAGED));
        never(timeline, "needless", "may_page == 0 and on (cluster) " + PAGED);
        // The histories reach what is checked.
        for (String reached : new String[] {"must_page", "ALERTS{alertname='KraftletInstancesStuck'}"}) {
            timeline.expect(
                    Duration.ofMinutes(RandomHistory.MINUTES),
                    "group(max_over_time(%s[1d]) == 1)".formatted(reached),
                    1);
        }
        timeline.check();
    }

    @Test
    void outagesThatHideFromTheClocksArePagedFromTheirMinuteOn() {
        Timeline timeline = new Timeline(Duration.ofSeconds(30));

        play(timeline, "renamed", Story.renamedWithNoNode(0), well());
        play(timeline, "flapping", Story.flappingNode(0), well());
        play(
                timeline,
                "restarted",
                Story.podsMadeAgain(0),
                well().restartsAt(500).restartsAt(1500));
        play(timeline, "dead", Story.nodeDies(300, 9000, 40), well().restartsAt(700));
        play(timeline, "forbidden", Story.providerIsDown(0), new Replica("a", State.WITHOUT_INSTANCES));

        pagedFrom(timeline, "renamed", "KraftletRuntimeMissing", 8);
        pagedFrom(timeline, "flapping", "KraftletInstances.+", 18);
        pagedFrom(timeline, "restarted", "KraftletInstancesStranded", 18);
        pagedFrom(timeline, "dead", "KraftletOutage|KraftletInstancesStranded", 5 + 6);
        pagedFrom(timeline, "forbidden", "KraftletExporterBlind", 15);
        timeline.check();
    }

    @Test
    void tenantsMistakesAndABusyClusterPageNobody() {
        Timeline timeline = new Timeline(Duration.ofSeconds(30));
        Replica second = new Replica("b", State.DOWN).from(900, State.WELL);

        play(timeline, "typo", Story.spareNode().and(Story.typo(600)), well().restartsAt(700));
        play(timeline, "secret", Story.spareNode().and(Story.missingSecret(600)), well(), second);
        play(timeline, "busy", Story.spareNode().and(Story.busy()), well().restartsAt(1000));

        Duration end = Duration.ofMinutes(KNOWN_MINUTES);
        timeline.expectNothing(end, "last_over_time(ALERTS{severity='critical', alertstate='firing'}[1d])");
        timeline.expect(end, "count(last_over_time(ALERTS{alertname='KraftletOwnerNotice', project='harbor'}[1d]))", 1);
        // Each was a finding that could have been taken for an outage.
        timeline.expect(
                end, "count(group by (cluster) (last_over_time(kraftlet_stuck_instances{fault!='tenant'}[1d])))", 3);
        timeline.check();
    }

    private static Replica well() {
        return new Replica("a", State.WELL);
    }

    private static void play(Timeline timeline, String cluster, Story story, Replica... replicas) {
        for (int now = 0; now <= KNOWN_MINUTES * 60; now += timeline.step()) {
            Cell cell = new Cell();
            story.write(cell, now);
            for (Replica replica : replicas) {
                replica.scrape(cell, now, cluster, timeline);
            }
        }
    }

    private static void pagedFrom(Timeline timeline, String cluster, String pages, int minute) {
        String firing = "ALERTS{cluster='%s', alertname=~'%s', severity='critical', alertstate='firing'}"
                .formatted(cluster, pages);
        timeline.expectNothing(
                Duration.ofMinutes(KNOWN_MINUTES),
                "min_over_time((vector(time()) >= %d unless on () %s)[%dm:%ds])"
                        .formatted(minute * 60, firing, KNOWN_MINUTES, timeline.step()));
    }

    private static void never(Timeline timeline, String breach, String condition) {
        String query = "label_replace(min_over_time((time() + 0 * (%s))[10m:%ds]), 'breach', '%s', '', '')"
                .formatted(condition, timeline.step(), breach);
        // In parts, since promtool loads at most 10,000 samples per query.
        for (int minute = 10; minute <= RandomHistory.MINUTES; minute += 10) {
            timeline.expectNothing(Duration.ofMinutes(minute), query);
        }
    }
}
