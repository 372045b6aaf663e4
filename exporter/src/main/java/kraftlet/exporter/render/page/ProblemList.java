package kraftlet.exporter.render.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;

/**
 * The filters in force, and the problems that match them. Several problems are paged, each with its oldest few members;
 * a single one pages its members.
 *
 * @param partial says which words of the search matched only in part
 * @param noMatch says why no problem is shown
 */
record ProblemList(
        Filter filter,
        String heading,
        String count,
        List<ProblemCard> problems,
        @Nullable Pager pager,
        String partial,
        String noMatch) {
    private static final int PROBLEMS_PER_PAGE = 15;
    private static final int MEMBERS_PER_PAGE = 50;
    private static final int MEMBERS_BESIDE_OTHERS = 5;

    record Chip(String name, String value, String without) {}

    static ProblemList of(Views views, Filter filter, int page) {
        List<Finding> all = views.report().findings();
        List<Finding> matching = views.select(filter);
        List<Problem> problems = views.problems(matching);
        List<ProblemCard> cards;
        Pager pager = null;
        if (problems.size() == 1) {
            Pager members = Pager.of(matching.size(), MEMBERS_PER_PAGE, page, filter);
            cards = List.of(card(
                    views, filter, problems.get(0), members.of(matching), members.ifNeeded(), /* verdicts= */ true));
        } else {
            pager = Pager.of(problems.size(), PROBLEMS_PER_PAGE, page, filter);
            cards = pager.of(problems).stream()
                    .map(problem -> card(
                            views,
                            filter,
                            problem,
                            problem.findings().stream()
                                    .limit(MEMBERS_BESIDE_OTHERS)
                                    .toList(),
                            null,
                            /* verdicts= */ false))
                    .toList();
        }
        List<String> partial = matching.isEmpty() ? List.of() : filter.partialWords(all);
        return new ProblemList(
                filter,
                problems.isEmpty() ? "No problems" : Text.count(problems.size(), "problem"),
                (filter.isAll() ? "" : matching.size() + " of ") + Text.count(all.size(), "finding"),
                cards,
                pager == null ? null : pager.ifNeeded(),
                partial.isEmpty()
                        ? ""
                        : "Nothing that is stuck is called exactly " + String.join(" or ", partial)
                                + ". These findings have it as part of a name.",
                matching.isEmpty() && !filter.isAll() ? whyEmpty(views, filter) : "");
    }

    private static ProblemCard card(
            Views views, Filter filter, Problem problem, List<Finding> shown, @Nullable Pager pager, boolean verdicts) {
        return new ProblemCard(
                views.problem(problem),
                views.findings(List.of(problem.oldest()), verdicts ? filter : Filter.ALL)
                        .get(0),
                views.findings(shown, Filter.ALL),
                pager,
                filter);
    }

    private static String whyEmpty(Views views, Filter filter) {
        if (Boolean.FALSE.equals(views.exists(filter, false))) {
            return "No finding matches the filter: the cluster has nothing of that name.";
        }
        return filter.scope().filters().containsKey(Field.PROBLEM)
                ? "No finding matches the filter. The problem may be over, or its cause may have changed."
                : "No finding matches the filter.";
    }

    boolean filtered() {
        return !filter.isAll();
    }

    String words() {
        return filter.words();
    }

    String json() {
        return "api/v1/report" + (filter.isAll() ? "" : Link.to(filter));
    }

    /** The filters that a search keeps. */
    List<Map.Entry<String, String>> hidden() {
        return List.copyOf(new Filter(filter.scope(), "").parameters().entrySet());
    }

    List<Chip> filters() {
        List<Chip> chips = new ArrayList<>();
        filter.scope()
                .filters()
                .forEach((field, value) -> chips.add(
                        new Chip(field.label(), value.isEmpty() ? "(empty)" : value, Link.to(filter.without(field)))));
        if (!filter.words().isEmpty()) {
            chips.add(new Chip("search", filter.words(), Link.to(new Filter(filter.scope(), ""))));
        }
        return chips;
    }
}
