package kraftlet.tools.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Scratch;

/** The CPU of one explain when 10,000 pending pods all differ, beside that when they are alike. */
final class BacklogBenchmark {
    private static final double MOST_TIMES_ALIKE = 2.5;
    private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.]+)s");

    private BacklogBenchmark() {}

    /** The launcher is scripts/run, or any shell words that take the same arguments. */
    static void run(String launcher, int runs) {
        Table table = new Table("Pending pods", "CPU, s", "Times alike", "Target");
        double alike = 0;
        for (Backlog backlog : Backlog.values()) {
            System.err.println("Explaining: " + backlog.title);
            Path dump = Scratch.file("backlog.json", backlog.dump());
            double[] seconds = IntStream.range(0, runs)
                    .mapToDouble(run -> explain(launcher, dump, backlog))
                    .sorted()
                    .toArray();
            double median = seconds[runs / 2];
            alike = backlog == Backlog.ALIKE ? median : alike;
            table.row(
                    backlog.title,
                    Table.number(median),
                    Table.number(median / alike),
                    Table.verdict(median / alike, backlog == Backlog.ALIKE ? null : MOST_TIMES_ALIKE));
        }
        System.out.printf(
                "%n%s: explain on %,d nodes with %,d running and as many pending pods%n%n%s",
                launcher, Backlog.NODES, Backlog.PODS, table);
    }

    /** The shell's last line is the user and system time of its children. */
    private static double explain(String launcher, Path dump, Backlog backlog) {
        Command.Result result = Command.of(
                        "sh", "-c", "env " + launcher + " explain --from-file \"$1\"; times", "sh", dump)
                .timeout(Duration.ofMinutes(10))
                .run();
        assertThat(result.output())
                .as(backlog.title)
                .contains(backlog.cause.label())
                .doesNotContainPattern("Cause +" + Cause.UNKNOWN.label());
        List<String> lines = result.stdout().lines().toList();
        return TIME.matcher(lines.get(lines.size() - 1))
                .results()
                .mapToDouble(time -> 60 * Long.parseLong(time.group(1)) + Double.parseDouble(time.group(2)))
                .sum();
    }
}
