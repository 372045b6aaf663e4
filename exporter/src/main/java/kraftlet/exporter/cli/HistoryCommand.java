package kraftlet.exporter.cli;

import java.util.concurrent.Callable;
import kraftlet.exporter.app.query.Cluster;
import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.HistoryView;
import kraftlet.exporter.render.text.HistoryText;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the problems that are open or have ended. */
@Command(
        name = "history",
        description = "Print what was stuck, for whom, for how long, and what changed just before.",
        footer =
                "%nOnly a running exporter (--server) knows what has ended. Exits 0, or 2 on an error or when it is not known.")
final class HistoryCommand implements Callable<Integer> {
    private final Console console;

    @Option(
            names = "--since",
            paramLabel = "DURATION|TIME",
            description = "Leave out what ended earlier, such as 2h or 2026-09-14T19:00:00Z.")
    private String since = "";

    @Option(names = "--project", paramLabel = "PROJECT", description = "Only the problems that touched this project.")
    private @Nullable String project;

    @Option(names = "--problem", paramLabel = "ID", description = "Only this problem, each time that it was open.")
    private @Nullable String problem;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private QueryOptions query = new QueryOptions();

    HistoryCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        HistoryQuery asked = HistoryQuery.of(since, project, problem);
        HistoryView view = query.ask(console, cluster -> ask(cluster, asked));
        if (problem != null && view.problems().isEmpty()) {
            throw new BadInputException(
                    "no such problem '" + Text.clip(problem, 64) + "' has been seen since " + view.seenSince());
        }
        output.print(console, view, style -> HistoryText.of(view, style));
        return view.stale() || (view.problems().isEmpty() && !view.certainty().known()) ? Status.ERROR : Status.YES;
    }

    /** A misspelt project must not read as one that was never hit. */
    private HistoryView ask(Cluster cluster, HistoryQuery asked) {
        HistoryView view = cluster.history(asked);
        if (project != null && view.problems().isEmpty()) {
            Filter filter = Filter.ALL.with(Field.PROJECT, project);
            Lookup.Answer answer = new Lookup.Answer(filter, cluster.report(filter));
            if (!answer.isFound()) {
                throw new BadInputException(answer.notFound(Lookup.describe(filter.scope())));
            }
        }
        return view;
    }
}
