package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Callable;
import kraftlet.exporter.app.EventLoops;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.Scope;
import kraftlet.exporter.diagnosis.Selection;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.Source;
import kraftlet.exporter.web.ReportJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Diagnoses a cluster once, and prints what is stuck. */
@Command(
        name = "explain",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Print what is stuck, why, and what to do.",
        footer = "%nExits 0 when nothing is stuck, 1 with findings, 2 on an error.")
final class Explain implements Callable<Integer> {
    enum Output {
        TEXT,
        JSON
    }

    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAMESPACE[/NAME]",
            description = "Only this namespace, or this instance, workload or pod.")
    private String target = "";

    @Option(names = "--project", paramLabel = "PROJECT", description = "Only this project's instances.")
    private String project = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text or json (default: text).")
    private Output output = Output.TEXT;

    @Mixin
    private SourceOptions sourceOptions = new SourceOptions();

    @Mixin
    private CommonOptions options = new CommonOptions();

    Explain(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException {
        options.startLogging(Logging.Threshold.ERROR, console);
        Scope scope = scope();
        Diagnosis diagnosis = options.diagnosis();
        Clock clock = sourceOptions.clock();
        Optional<Source> offline = sourceOptions.offline(console, clock);
        Snapshot snapshot = offline.isPresent() ? offline.get().snapshot(clock.instant()) : listOnce(clock);
        Report report = diagnosis.report(snapshot, clock.instant());
        Selection selection = Selection.of(report, scope);
        if (selection.findings().isEmpty() && !(target + project).isEmpty() && !scope.existsIn(snapshot.inventory())) {
            console.err()
                    .println(Main.NAME + ": warning: the cluster has nothing that matches '"
                            + Text.printable((target + " " + project).strip()) + "'");
        }
        console.out()
                .print(
                        output == Output.JSON
                                ? new String(ReportJson.report(report, selection), UTF_8)
                                : ReportText.render(report, selection));
        console.out().flush();
        return selection.findings().isEmpty() ? 0 : 1;
    }

    private Scope scope() {
        if (!target.matches("([^/]+(/[^/]+)?)?")) {
            throw new BadInputException("'" + target + "' is not NAMESPACE or NAMESPACE/NAME");
        }
        String[] parts = target.split("/", -1);
        return new Scope(project, parts[0], parts.length > 1 ? parts[1] : "");
    }

    private Snapshot listOnce(Clock clock) throws InterruptedException {
        try (EventLoops loops = new EventLoops();
                ApiSource source = sourceOptions.live(loops.vertx(), clock)) {
            return SingleList.await(source, clock, console.err());
        }
    }
}
