package kraftlet.exporter.render.lookup;

import java.util.Locale;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;

/**
 * A name that something in the cluster has.
 *
 * @param kind {@code project}, {@code workload}, {@code namespace}, {@code node}, or an object's kind in lower case
 * @param namespace null for the first four
 */
public record Name(String kind, @Nullable String namespace, String name) {
    static Name of(Field field, String name) {
        return new Name(field.label(), null, name);
    }

    static Name of(String kind, Key key) {
        return new Name(kind.toLowerCase(Locale.ROOT), key.namespace(), key.name());
    }

    /** The filter that takes this name. */
    public Field field() {
        return namespace == null ? Field.valueOf(kind.toUpperCase(Locale.ROOT)) : Field.NAME;
    }

    /** The scope that finds it. */
    public Scope scope() {
        return (namespace == null ? Scope.ALL : Scope.ALL.with(Field.NAMESPACE, namespace)).with(field(), name);
    }

    @Override
    public String toString() {
        return kind + " " + (namespace == null ? "" : namespace + "/") + name;
    }
}
