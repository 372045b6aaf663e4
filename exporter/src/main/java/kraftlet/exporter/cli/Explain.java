package kraftlet.exporter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Filter;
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
        description = "Print what is stuck, why, and what to do.",
        footer =
                "%nExits 0 when nothing is stuck, 1 with findings, 2 on an error, for a name that nothing has, or when it is not known.")
final class Explain implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "0..*",
            paramLabel = "[WHAT]",
            hideParamSyntax = true,
            description =
                    "Only this: a namespace, project, workload, instance, pod or node, as NAME, KIND/NAME, NAMESPACE/NAME or PROJECT/NAME.")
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

    @Mixin
    private FilterOptions filters = new FilterOptions();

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
        Filter within = FilterOptions.narrow(filters.filter(), Field.PROBLEM, problem);
        within = FilterOptions.narrow(within, Field.NAMESPACE, allNamespaces ? null : namespace);
        query.refuseStrayDumps(words);
        Lookup lookup = new Lookup(words, within.scope(), allNamespaces || namespace != null);
        return query.ask(console, cluster -> explain(lookup, lookup.ask(cluster, console::warn)));
    }

    private int explain(Lookup lookup, Lookup.Answer answer) {
        ReportView view = answer.view();
        Filter filter = answer.filter();
        // The first release says of no name whether it exists, nor what is outside a filter.
        if (filter.namesSomething() && !answer.isFound() && view.outside() != null) {
            output.print(console, view, style -> "");
            throw new BadInputException(answer.notFound(lookup.description()));
        }
        if (problem != null && view.matching() == 0) {
            throw new BadInputException(
                    "there is no problem '" + problem
                            + "' here; if it is over, ask a running exporter: kraftlet-exporter history --problem ID --server URL");
        }
        output.print(console, view, style -> ReportText.of(view, filter, style));
        if (view.matching() == 0 && !view.certainty().known()) {
            console.warn("whether anything is stuck is not known: " + view.whyUnknown());
        }
        return Status.of(view.matching() > 0 || view.certainty().known(), view.matching() == 0);
    }
}
