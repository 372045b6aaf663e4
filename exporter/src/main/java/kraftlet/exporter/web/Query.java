package kraftlet.exporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.page.PageRequest;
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

    private static final int MOST_NOTES = 3;

    private final MultiMap parameters;

    /** Throws {@link BadInputException} for any parameter but these. */
    Query(RoutingContext context, List<String> known) {
        this(context.queryParams(), known);
    }

    private Query(MultiMap parameters, List<String> known) {
        this.parameters = parameters;
        for (String name : parameters.names()) {
            if (!known.contains(name)) {
                throw unknown(name, known);
            }
        }
    }

    /** A person followed this link and has no way back from an error, so what cannot be used is left out, with a note. */
    static PageRequest forPage(RoutingContext context) {
        MultiMap usable = MultiMap.caseInsensitiveMultiMap();
        List<String> known = filtersAnd(PageRequest.PAGE);
        List<String> ignored = new ArrayList<>();
        for (String pair : requireNonNullElse(context.request().query(), "").split("&", -1)) {
            if (pair.isEmpty() || pair.matches("(utm_\\w+|fbclid|gclid|msclkid|mc_[ce]id)(=.*)?")) {
                continue;
            }
            String[] parts = pair.split("=", 2);
            try {
                String name = URLDecoder.decode(parts[0], UTF_8).toLowerCase(Locale.ROOT);
                if (!known.contains(name)) {
                    throw unknown(name, known);
                }
                String value = parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8);
                boolean choice = CHOICES.keySet().stream()
                        .anyMatch(field -> field.label().equals(name));
                MultiMap tried = MultiMap.caseInsensitiveMultiMap()
                        .addAll(usable)
                        .add(name, choice ? value.toLowerCase(Locale.ROOT) : value);
                new Query(tried, known).pageRequest(List.of());
                usable = tried;
            } catch (BadInputException e) {
                // The list of what is allowed would fill a phone's screen.
                ignored.add(String.valueOf(e.getMessage()).replaceFirst("(?s)(.* is unknown); .*", "$1"));
            } catch (IllegalArgumentException e) {
                ignored.add("'" + Text.clip(pair, 64) + "' is malformed");
            }
        }
        return new Query(usable, known)
                .pageRequest(ignored.stream().distinct().limit(MOST_NOTES).toList());
    }

    private PageRequest pageRequest(List<String> ignored) {
        return new PageRequest(filter(), number(PageRequest.PAGE, 1).orElse(1), ignored);
    }

    private static BadInputException unknown(String name, List<String> known) {
        return new BadInputException(
                "'" + Text.clip(name, 64) + "' is unknown; the parameters are " + String.join(", ", known));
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
                throw new BadInputException(field.label() + " '" + Text.clip(value, 64)
                        + "' is unknown; it must be one of " + String.join(", ", choices));
            }
            filter = filter.with(field, value);
        }
        return filter;
    }

    private static List<String> labels(Labelled... values) {
        return Stream.of(values).map(Labelled::label).toList();
    }
}
