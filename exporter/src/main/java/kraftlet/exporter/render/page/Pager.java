package kraftlet.exporter.render.page;

import java.util.List;
import kraftlet.exporter.render.Filter;
import org.jspecify.annotations.Nullable;

/** One page of a long list. A page past the end is the last, since the list can shrink under an open tab. */
record Pager(int from, int to, String range, String previous, String next) {
    static Pager of(int total, int size, int asked, Filter filter) {
        int last = Math.max(1, (total + size - 1) / size);
        int page = Math.min(asked, last);
        int from = (page - 1) * size;
        int to = Math.min(total, from + size);
        String link = Link.to(filter) + (filter.isAll() ? "" : "&") + PageRequest.PAGE + "=";
        return new Pager(
                from,
                to,
                (from + 1) + " to " + to + " of " + total,
                page == 1 ? "" : link + (page - 1),
                page == last ? "" : link + (page + 1));
    }

    <T> List<T> of(List<T> items) {
        return items.subList(from, to);
    }

    @Nullable
    Pager ifNeeded() {
        return previous.isEmpty() && next.isEmpty() ? null : this;
    }
}
