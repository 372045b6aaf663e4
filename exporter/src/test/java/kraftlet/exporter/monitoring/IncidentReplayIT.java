package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Memory;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Exposition;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.Dump;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.Repository;
import org.junit.jupiter.api.Test;

/** The four-day incident, from before its instances were placed, through the diagnosis and then the rules. */
class IncidentReplayIT {
    private static final Instant PLACED = Instant.parse("2026-09-10T19:00:00Z");
    private static final Instant START = PLACED.minus(Duration.ofMinutes(5));
    private static final Duration RULES_RUN = Duration.ofMinutes(30);
    private static final String LATE = "kraftlet_instance_starts_total{runtime=\"unikraft\",result=\"late\",} ";

    private final Dump before = dump("no-runtime-no-demand");
    private final Dump after = dump("runtime-missing-west");

    @Test
    void itBurnsTheBudgetOnceWithTwoReplicasAndARestart() {
        Timeline timeline = new Timeline(Duration.ofMinutes(1));
        Replica steady = new Replica();
        Replica restarted = new Replica();
        for (int minute = 0; minute <= RULES_RUN.toMinutes(); minute++) {
            restarted = minute == 15 ? new Replica() : restarted;
            Instant now = START.plus(Duration.ofMinutes(minute));
            store(timeline, minute, "steady", steady.scrape(now));
            store(timeline, minute, "restarted", restarted.scrape(now));
        }

        timeline.expect(
                RULES_RUN, "sum(sum_over_time(cluster_runtime_result:kraftlet_instance_starts:increase1m[1d]))", 3);
        timeline.expect(RULES_RUN, cookbook("What share of this month's starts were on time?"), 0);
        timeline.expect(
                RULES_RUN, "round(%s)".formatted(cookbook("How much of this month's start budget is left?")), -99);
        timeline.expect(Duration.ofMinutes(13), "count(ALERTS{severity='critical', alertstate='firing'})", 1);
        // The three instances have waited since the fifth minute, whichever replica saw it.
        timeline.expect(
                RULES_RUN,
                "sum(%s)".formatted(cookbook("Who was hit in the last day, and how long did they wait?")),
                3 * 25 * 60);
        timeline.expect(
                RULES_RUN,
                "sum(%s)".formatted(cookbook("How many instance-minutes did each project lose in the last day?")),
                3 * 26);
        timeline.check();

        // The rest of the four days adds nothing.
        for (int hour = 1; hour <= 96; hour++) {
            Instant now = PLACED.plus(Duration.ofHours(hour));
            assertThat(steady.scrape(now)).contains(LATE + "3.0");
            assertThat(restarted.scrape(now)).contains(LATE + "0.0");
        }
    }

    private final class Replica {
        private Memory memory = Memory.EMPTY;

        List<String> scrape(Instant now) {
            Diagnosis.Outcome outcome =
                    Diagnosis.DEFAULT.next((now.isBefore(PLACED) ? before : after).snapshot(now), now, memory);
            memory = outcome.memory();
            Report report = outcome.report();
            return new Exposition(new Catalogue(5000))
                    .write(report, Exposition.contentType(null))
                    .lines()
                    .filter(line -> line.startsWith("kraftlet_") && line.contains("{"))
                    .toList();
        }
    }

    private static void store(Timeline timeline, int minute, String replica, List<String> samples) {
        for (String sample : samples) {
            int value = sample.lastIndexOf(' ');
            String series = sample.substring(0, value).replaceFirst("\\{", "{instance=\"" + replica + "\",");
            timeline.put(minute * 60, series, Double.parseDouble(sample.substring(value)));
        }
    }

    private static String cookbook(String question) {
        return Page.at("docs/promql.md").blocks("promql").stream()
                .filter(block -> block.heading().equals(question))
                .findAny()
                .orElseThrow()
                .code();
    }

    private static Dump dump(String scenario) {
        return DumpReader.read(Repository.path("exporter/src/test/resources/scenarios/" + scenario + ".yaml"));
    }
}
