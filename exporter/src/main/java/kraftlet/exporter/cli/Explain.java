package kraftlet.exporter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kraftlet.exporter.app.query.Cluster;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.Headline;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.text.ReportText;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;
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
        footer = "%nExits 0 when nothing is stuck, 1 with findings, 2 on an error or when it is not known.")
final class Explain implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "0..*",
            paramLabel = "[WHAT]",
            hideParamSyntax = true,
            description = "Only this: NAME, pod/NAME, deploy/NAME, node/NAME, NAMESPACE or NAMESPACE/NAME.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAMESPACE",
            description = "Only this namespace.")
    private @Nullable String namespace;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Every namespace, which is the default.")
    private boolean allNamespaces;

    @Option(names = "--project", paramLabel = "PROJECT", description = "Only this project's instances.")
    private @Nullable String project;

    @Option(names = "--problem", paramLabel = "ID", description = "Only this problem.")
    private @Nullable String problem;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private QueryOptions query = new QueryOptions();

    Explain(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        // An unset variable in a script must not hand one tenant the findings of all.
        if ("".equals(project) || "".equals(problem)) {
            throw new BadInputException(("".equals(project) ? "--project" : "--problem") + " is empty");
        }
        query.refuseStrayDumps(words);
        Lookup.Request request =
                new Lookup.Request(words, allNamespaces ? null : namespace, allNamespaces || namespace != null);
        return query.ask(console, cluster -> explain(cluster, request.resolve(cluster)));
    }

    private int explain(Cluster cluster, Lookup target) {
        Filter ofProject = project == null ? target.filter() : target.filter().with(Field.PROJECT, project);
        Filter filter = problem == null ? ofProject : ofProject.with(Field.PROBLEM, problem);
        ReportView view = cluster.report(filter);
        if (Boolean.FALSE.equals(view.exists())) {
            String message = (view.stale() ? "the cluster, as last seen, has" : "the cluster has")
                    + " nothing that matches " + describe(target);
            if (target.mustExist()) {
                throw new BadInputException(message);
            }
            console.warn(message);
        }
        if (problem != null && view.matching() == 0) {
            throw new BadInputException("there is no problem '" + problem + "' here; it may be over");
        }
        output.print(console, view, style -> ReportText.of(view, filter, style));
        if (view.matching() > 0) {
            return Status.NO;
        }
        Headline headline = Headline.of(view);
        if (view.stale() || headline.level() == Headline.Level.UNKNOWN) {
            console.warn(headline.sentence());
            return Status.ERROR;
        }
        return Status.YES;
    }

    private String describe(Lookup target) {
        if (project == null) {
            return target.description();
        }
        return target.description().isEmpty()
                ? "'" + project + "'"
                : target.description() + " in project '" + project + "'";
    }
}
