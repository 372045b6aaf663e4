package kraftlet.exporter.render.page;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.Headline;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.render.lookup.Finder;
import kraftlet.exporter.render.lookup.Meanings;
import kraftlet.exporter.render.lookup.Name;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;

/**
 * What a filtered page is about, and the answer for it, which leads the page and its title.
 *
 * @param filter the one that is applied, which may differ from the one asked for
 * @param nearest names that may have been meant
 */
record Focus(Filter filter, String name, Answer answer, List<Link> nearest, List<String> notes) {
    /** @param state a few words for the title */
    record Answer(String state, String tone, String sentence) {}

    static Focus of(Views views, Filter asked) {
        List<String> notes = new ArrayList<>();
        Finder finder = views.finder();
        Filter filter = resolve(views, finder, new Filter(finder.respelt(asked.scope()), asked.words()));
        if (!asked.scope().filters().keySet().stream().allMatch(filter.scope()::has)) {
            notes.add("Nothing matched within the filters, so the whole cluster was searched.");
        }
        ReportView view = views.of(filter, 0, 0);
        List<String> partial = view.matching() == 0
                ? List.of()
                : filter.partialWords(views.report().findings());
        if (!partial.isEmpty()) {
            notes.add("Nothing that is stuck is called exactly " + String.join(" or ", partial)
                    + ". These findings have it as part of a name.");
        }
        boolean missing = Boolean.FALSE.equals(view.exists());
        List<Name> nearest = view.nearest();
        String summary = filter.words().isEmpty() ? view.summary() : null;
        if (!missing && isOneWord(filter)) {
            Optional<Scope> named = meaning(finder, filter);
            summary = named.map(scope -> finder.match(scope).summary()).orElse(null);
            missing = named.isEmpty()
                    && views.select(new Filter(Scope.ALL, filter.words())).isEmpty();
            nearest = missing
                    ? finder.match(Scope.ALL.with(Field.NAME, filter.words())).nearest()
                    : List.of();
        }
        return new Focus(
                filter,
                name(filter, view),
                answer(views, view, filter, missing, summary == null ? "" : summary + ". "),
                nearest.stream()
                        .map(name -> new Link(name.toString(), Link.to(new Filter(name.scope(), ""))))
                        .toList(),
                notes);
    }

    /** A search that finds no finding's whole name may name something that is well; failing that, it leaves its filters. */
    private static Filter resolve(Views views, Finder finder, Filter asked) {
        if (asked.words().isEmpty()) {
            return asked;
        }
        for (Filter filter : Stream.of(asked, new Filter(Scope.ALL, asked.words()))
                .distinct()
                .toList()) {
            boolean matches = !views.select(filter).isEmpty();
            if (matches && filter.partialWords(views.report().findings()).isEmpty()) {
                return filter;
            }
            Optional<Scope> named = isOneWord(filter) ? meaning(finder, filter) : Optional.empty();
            // A filter such as a cause may hide the finding of what is named.
            named = named.filter(scope -> Finder.namesOnly(scope)
                    || !views.select(new Filter(scope, "")).isEmpty());
            if (named.isPresent() || matches) {
                return named.map(scope -> new Filter(scope, "")).orElse(filter);
            }
        }
        return asked;
    }

    private static boolean isOneWord(Filter filter) {
        return filter.words().matches("\\S+");
    }

    private static Optional<Scope> meaning(Finder finder, Filter filter) {
        return Stream.of(filter.words(), filter.words().toLowerCase(Locale.ROOT))
                .distinct()
                .flatMap(word -> Meanings.of(word, filter.scope()).stream())
                .filter(finder::exists)
                .findFirst();
    }

    private static String name(Filter filter, ReportView view) {
        Scope scope = filter.scope();
        if (!filter.words().isEmpty()) {
            return filter.words();
        }
        if (scope.filters().keySet().equals(Set.of(Field.PROBLEM))
                && !view.problems().isEmpty()) {
            ProblemView problem = view.problems().get(0);
            return problem.cause() + (problem.detail().isEmpty() ? "" : " (" + problem.detail() + ")");
        }
        if (scope.has(Field.NAME)) {
            return (scope.has(Field.NAMESPACE) ? scope.value(Field.NAMESPACE) + "/" : "") + scope.value(Field.NAME);
        }
        return filter.parameters().entrySet().stream()
                .map(one -> one.getKey() + " " + one.getValue())
                .collect(joining(", "));
    }

    private static Answer answer(Views views, ReportView view, Filter filter, boolean missing, String summary) {
        if (view.matching() > 0) {
            Headline stuck = Headline.ofFindings(view);
            String sentence = (view.match() != null && view.match().wanted() <= 1 ? "" : summary)
                    + (view.problems().size() == 1 ? view.problems().get(0).summary() : stuck.sentence());
            return view.stale()
                    ? new Answer("not known", "old", "Not known, since the data is stale. When last seen: " + sentence)
                    : new Answer(stuck.title(), stuck.level() == Headline.Level.STUCK ? "bad" : "warn", sentence);
        }
        if (!view.certainty().known()) {
            return new Answer(
                    "not known",
                    "old",
                    (view.stale() ? "Not known, since the data is stale. " : "Not known. " + view.whyUnknown() + " ")
                            + (summary.isEmpty() ? "" : "As far as was seen, " + summary));
        }
        if (missing) {
            return new Answer("not found", "soft", "No finding matches: the cluster has nothing of that name.");
        }
        if (filter.scope().has(Field.PROBLEM)) {
            return ofPast(ResolvedCard.of(views, filter));
        }
        // Under any other filter, something of that name may be stuck all the same.
        return !summary.isEmpty() && Finder.namesOnly(filter.scope())
                ? new Answer("nothing stuck", "good", summary + "Nothing of it is stuck.")
                : new Answer("no match", "soft", summary + "No finding matches the filter.");
    }

    /** Takes the occurrences of one problem, the latest first. */
    private static Answer ofPast(List<ResolvedCard> past) {
        if (past.isEmpty()) {
            return new Answer(
                    "no match",
                    "soft",
                    "No finding matches, and this exporter remembers no such problem. It may have ended before a restart.");
        }
        return past.get(0).continuedAs().isEmpty()
                ? new Answer("over", "soft", "This problem is over.")
                : new Answer("changed", "warn", "This problem has ended, but not all that was stuck has recovered.");
    }

    boolean offers() {
        return !nearest.isEmpty();
    }
}
