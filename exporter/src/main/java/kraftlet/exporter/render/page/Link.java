package kraftlet.exporter.render.page;

import kraftlet.exporter.render.Filter;
import kraftlet.exporter.report.Scope.Field;

/** A name, and the relative address of the page that filters on it. */
record Link(String name, String link) {
    static String to(Filter filter) {
        return "?" + filter.query();
    }

    static Link node(String name) {
        return new Link(name, to(Filter.ALL.with(Field.NODE, name)));
    }

    static Link problem(String id) {
        return new Link(id, to(Filter.ALL.with(Field.PROBLEM, id)));
    }

    static Link object(String namespace, String name) {
        return new Link(
                namespace + "/" + name,
                to(Filter.ALL.with(Field.NAMESPACE, namespace).with(Field.NAME, name)));
    }
}
