package kraftlet.exporter.web;

import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;
import kraftlet.exporter.report.SubjectType;

/** A request's parameters. One that is misspelt is an error: ignored, it could hand one project the findings of all. */
final class Query {
    private static final Map<Field, List<String>> CHOICES = Map.of(
            Field.CAUSE, labels(Cause.values()),
            Field.FAULT, labels(Fault.values()),
            Field.STATE, labels(InstanceState.UNSCHEDULABLE, InstanceState.STRANDED),
            Field.SUBJECT, labels(SubjectType.values()));

    private final MultiMap parameters;

    /** Throws {@link BadInputException} for any parameter but these. */
    Query(RoutingContext context, List<String> known) {
        parameters = context.queryParams();
        for (String name : parameters.names()) {
            if (!known.contains(name)) {
                throw new BadInputException(
                        "'" + Text.clip(name, 64) + "' is unknown; the parameters are " + String.join(", ", known));
            }
        }
    }

    /** The parameters of a {@link #filter}, and one more. */
    static List<String> filtersAnd(String other) {
        return Stream.concat(labels(Field.values()).stream(), Stream.of(Filter.WORDS, other))
                .toList();
    }

    List<String> all(String name) {
        return parameters.getAll(name);
    }

    /** Empty if it is not given. */
    String text(String name) {
        List<String> values = all(name);
        if (values.size() > 1) {
            throw new BadInputException("'" + name + "' is repeated");
        }
        return values.isEmpty() ? "" : values.get(0);
    }

    OptionalInt number(String name, int least) {
        String text = text(name);
        if (text.isEmpty()) {
            return OptionalInt.empty();
        }
        if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) < least) {
            throw new BadInputException(
                    name + " must be a whole number of at least " + least + ", with at most 9 digits");
        }
        return OptionalInt.of(Integer.parseInt(text));
    }

    /** An empty value matches nothing, but for that of {@code namespace}, which is all of them as in Kubernetes. */
    Filter filter() {
        Filter filter = new Filter(Scope.ALL, text(Filter.WORDS));
        for (Field field : Field.values()) {
            String value = text(field.label());
            if (!parameters.contains(field.label()) || (field == Field.NAMESPACE && value.isEmpty())) {
                continue;
            }
            List<String> choices = CHOICES.get(field);
            if (choices != null && !choices.contains(value)) {
                throw new BadInputException(field.label() + " must be one of " + String.join(", ", choices));
            }
            filter = filter.with(field, value);
        }
        return filter;
    }

    private static List<String> labels(Labelled... values) {
        return Stream.of(values).map(Labelled::label).toList();
    }
}
