package kraftlet.exporter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.text.AnswerText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Says whether the pods of some nodes would find room on the others. */
@Command(
        name = "drain-check",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Say whether the pods of some nodes would find room elsewhere.",
        footer = "%nExits 0 when all would, 1 when some would not, 2 on an error or when it is not known.")
final class DrainCheck implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "NODE",
            description = "The nodes to drain together. A host includes its kraftlet.")
    private List<String> nodes = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private QueryOptions query = new QueryOptions();

    DrainCheck(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        // As kubectl get nodes -o name prints them.
        List<String> names = nodes.stream()
                .map(node -> node.replaceFirst("^(no|node|nodes)/", ""))
                .toList();
        DrainView answer = query.ask(console, cluster -> cluster.drainCheck(names));
        output.print(console, answer, style -> AnswerText.of(answer, style));
        return Status.of(answer.known(), answer.safe());
    }
}
