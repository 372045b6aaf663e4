package kraftlet.exporter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.text.DrainText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says what a kubectl drain of some nodes would lead to. */
@Command(
        name = "drain-check",
        description = "Say whether a drain would finish, and every pod run again elsewhere.",
        footer = "%nExits 0 when it is safe, 1 when it is not, 2 on an error or when it is not known.")
final class DrainCheck implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "NODE",
            description = "The nodes to drain together. A host includes its kraftlet.")
    private List<String> nodes = new ArrayList<>();

    @Option(names = "--force", description = "As kubectl's: delete pods that have no controller.")
    private boolean force;

    @Option(names = "--delete-emptydir-data", description = "As kubectl's: evict pods that have emptyDir volumes.")
    private boolean deleteEmptyDirData;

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
        DrainView answer =
                query.ask(console, cluster -> cluster.drainCheck(new DrainRequest(names, force, deleteEmptyDirData)));
        output.print(console, answer, style -> DrainText.of(answer, style));
        return Status.of(answer.known(), answer.safe());
    }
}
