package kraftlet.exporter.cli;

import java.util.concurrent.Callable;
import kraftlet.exporter.app.query.FitRequest;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.text.AnswerText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Says whether something would be placed. */
@Command(
        name = "fit",
        description = "Say whether a manifest or an instance would fit, and how many more.",
        footer = "%nExits 0 when it fits, 1 when it does not, 2 on an error or when it is not known.")
final class Fit implements Callable<Integer> {
    private final Console console;

    @Mixin
    private FitOptions what = new FitOptions();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace of a manifest's objects that name none (default: the context's).")
    private String namespace = "";

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private QueryOptions query = new QueryOptions();

    Fit(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        FitRequest question = what.question(console, query.readsStandardInput(), namespace);
        FitView answer = query.ask(console, cluster -> cluster.fit(question));
        output.print(console, answer, style -> AnswerText.of(answer, style));
        return Status.of(answer.known(), answer.fits());
    }
}
