package kraftlet.exporter.render.page;

import java.util.List;
import kraftlet.exporter.render.Filter;

/**
 * What a page's address asks for.
 *
 * @param page from 1
 * @param ignored why each part of the address that could not be used was left out
 */
public record PageRequest(Filter filter, int page, List<String> ignored) {
    /** The parameter that holds the page's number. */
    public static final String PAGE = "page";
}
