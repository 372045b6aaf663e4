package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HistoryCommandTest {
    @Test
    void aClusterThatIsReadOnceShowsItsOpenProblemsAndSaysThatItHasNoPast() {
        Run run = Run.of("history", "--demo", "--project", "orchard").assertStatus(0);

        assertThat(run.out())
                .contains("1 open problem", "ask one with --server", "runtime_missing", "orchard (3 stuck");
        assertThat(Run.of("history", "--demo", "-o", "json")
                        .json()
                        .at("/problems/0/instanceSecondsLost")
                        .asLong())
                .as("three instances for about four days")
                .isBetween(11 * 86_400L, 13 * 86_400L);
    }

    @Test
    void aFieldManagersNameCannotSteerTheTerminal() {
        Item node = node("a")
                .spec("unschedulable: true")
                .metadata("managedFields: [{manager: \"x\\e[2J\", time: " + ago(90)
                        + ", fieldsV1: {'f:spec': {'f:unschedulable': {}}}}]");

        assertThat(Run.onDump(yaml(node, rejected("p", 80)), "history").out())
                .contains("Node a was cordoned (by x\\u001b[2J)");
    }

    @Test
    void whatCannotBeAnsweredIsRefusedInOneLine() {
        Run.of("history", "--demo", "--since", "yesterday").assertRefused("since: 'yesterday'");
        Run.of("history", "--demo", "--project", "orchid").assertRefused("did you mean project orchard?");
        Run.of("history", "--demo", "--project=").assertRefused("the project is empty");
        Run.of("history", "--demo", "--problem", "0123").assertRefused("no such problem '0123'");
    }
}
