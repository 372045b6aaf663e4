package kraftlet.exporter.monitoring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Execution(ExecutionMode.CONCURRENT)
class RulesIT {
    static List<Path> testFiles() throws IOException {
        try (Stream<Path> files = Files.list(Repository.path("alerts/tests"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("testFiles")
    void promtoolsTestsPass(Path file) {
        assertThat(Command.of("promtool", "test", "rules", file)
                        .timeout(Duration.ofMinutes(5))
                        .run()
                        .output())
                .contains("SUCCESS");
    }

    @Test
    void everyAlertIsTestedBothSilentAndWithItsText() throws IOException {
        String tests = testFiles().stream().map(Scratch::read).collect(joining());

        assertThat(Rule.alerts())
                .allSatisfy(alert -> assertThat(tests)
                        .contains("alertname: %s, exp_alerts: []".formatted(alert.name()))
                        .contains("runbook_url: " + alert.annotations().get("runbook_url")));
    }

    @Test
    void promtoolAndVmalertAcceptTheFile() {
        assertThat(Command.of("promtool", "check", "rules", "--lint-fatal", Rule.FILE)
                        .run()
                        .output())
                .contains(Rule.all().size() + " rules found");

        Command.Result vmalert =
                Command.of("vmalert", "-dryRun", "-rule=" + Rule.FILE).run();
        assertThat(vmalert.exitCode()).as(vmalert.stderr()).isZero();
    }

    @Test
    void theGrammarOfPrometheus3AcceptsEveryExpression() {
        String broken = "sum(up) by";
        List<String> expressions = new ArrayList<>(List.of(broken));
        Rule.all().forEach(rule -> expressions.add(rule.expr()));
        Dashboard.all().forEach(dashboard -> expressions.addAll(dashboard.queries()));
        Page.all().forEach(page -> expressions.addAll(page.queries()));

        String rejected = Command.of("node", Repository.path("dashboards/tests/parse.cjs"))
                .stdin(Json.tree(expressions).toString())
                .run()
                .output();

        assertThat(rejected.lines()).singleElement().asString().endsWith(broken);
    }
}
