package kraftlet.exporter.render.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;

/**
 * The filters in force, and the problems that match them. Several problems are a row each, which unfolds; a single one is
 * open, and pages its members.
 */
record ProblemList(
        Filter filter,
        String heading,
        String count,
        List<ProblemCard> problems,
        @Nullable Pager pager) {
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
            cards = List.of(
                    card(views, filter, problems.get(0), members.of(matching), members.ifNeeded(), /* alone= */ true));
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
                            /* alone= */ false))
                    .toList();
        }
        return new ProblemList(
                filter,
                problems.isEmpty() ? "" : Text.count(problems.size(), "problem"),
                filter.isAll() ? "" : matching.size() + " of " + Text.count(all.size(), "finding"),
                cards,
                pager == null ? null : pager.ifNeeded());
    }

    private static ProblemCard card(
            Views views, Filter filter, Problem problem, List<Finding> shown, @Nullable Pager pager, boolean alone) {
        return new ProblemCard(
                views.problem(problem),
                problem.why(),
                alone,
                views.findings(List.of(problem.oldest()), alone ? filter : Filter.ALL)
                        .get(0),
                views.findings(shown, Filter.ALL),
                pager,
                filter);
    }

    boolean several() {
        return problems.size() > 1 || pager != null;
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

    /** The filters that a search keeps: not those of one object or problem, since nothing else is to be found there. */
    List<Map.Entry<String, String>> hidden() {
        boolean narrow = Stream.of(Field.NAME, Field.POD, Field.PROBLEM).anyMatch(filter.scope()::has);
        return narrow
                ? List.of()
                : List.copyOf(new Filter(filter.scope(), "").parameters().entrySet());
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
