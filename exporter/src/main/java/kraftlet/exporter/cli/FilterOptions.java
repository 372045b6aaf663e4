package kraftlet.exporter.cli;

import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick findings by the names that their owners know, or by fault. */
final class FilterOptions {
    @Option(names = "--project", paramLabel = "PROJECT", description = "Only this project's instances.")
    private @Nullable String project;

    @Option(names = "--workload", paramLabel = "WORKLOAD", description = "Only this workload's instances.")
    private @Nullable String workload;

    @Option(names = "--fault", paramLabel = "FAULT", description = "Only this fault: platform, tenant or unknown.")
    private @Nullable Fault fault;

    Filter filter() {
        Filter named = narrow(narrow(Filter.ALL, Field.PROJECT, project), Field.WORKLOAD, workload);
        return fault == null ? named : named.with(Field.FAULT, fault.label());
    }

    /** Takes the value of the option that is named after the field, or null if it was not given. */
    static Filter narrow(Filter filter, Field field, @Nullable String value) {
        // An unset variable in a script must not hand one tenant the findings of all.
        if ("".equals(value)) {
            throw new BadInputException("--" + field.label() + " is empty");
        }
        return value == null ? filter : filter.with(field, value);
    }
}
