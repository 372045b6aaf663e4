package kraftlet.exporter.render.page;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.history.Occurrence;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.HistoryView.PastProblem;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.Remedy;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;

/**
 * A problem that is over. The template calls the methods.
 *
 * @param whole whether it is shown with all that is remembered of it, and not as one row
 */
record ResolvedCard(ProblemView view, PastProblem past, Instant ended, Instant now, boolean whole) {
    private static final int SHOWN = 10;
    private static final int TENANTS_IN_ROW = 3;
    private static final int TENANTS_SHOWN = 200;

    record Tenant(Link name, int findings, String lost) {}

    /** The latest few. The history can be asked only about a project or a problem, so under any other filter there are none. */
    static List<ResolvedCard> of(Views views, Filter filter) {
        Scope scope = filter.scope();
        if (!filter.words().isEmpty()
                || scope.filters().containsValue("")
                || !Set.of(Field.PROJECT, Field.PROBLEM)
                        .containsAll(scope.filters().keySet())) {
            return List.of();
        }
        Instant now = views.report().time();
        return new HistoryQuery("", scope.value(Field.PROJECT), scope.value(Field.PROBLEM))
                .select(views.history(), now).stream()
                        .filter(one -> !one.isOpen())
                        .limit(SHOWN)
                        .map(one -> of(one, now, scope.has(Field.PROBLEM)))
                        .toList();
    }

    private static ResolvedCard of(Occurrence occurrence, Instant now, boolean whole) {
        PastProblem past = PastProblem.of(occurrence, now);
        return new ResolvedCard(past.problem(), past, requireNonNull(past.resolved()), now, whole);
    }

    String id() {
        return view.id() + "-" + ended.getEpochSecond();
    }

    String link() {
        return Link.problem(view.id()).link();
    }

    String ago() {
        return Text.duration(Times.secondsBetween(ended, now));
    }

    String lasted() {
        return Text.duration(view.durationSeconds());
    }

    Time began() {
        return Time.of(view.since());
    }

    Time end() {
        return Time.of(ended);
    }

    /** Empty for workloads. */
    String lost() {
        return view.projects().isEmpty() ? "" : Text.count(past.instanceSecondsLost(), "instance-second");
    }

    List<Tenant> tenants() {
        Field field = view.projects().isEmpty() ? Field.NAMESPACE : Field.PROJECT;
        return view.tenants().entrySet().stream()
                .limit(whole ? TENANTS_SHOWN : TENANTS_IN_ROW)
                .map(one -> {
                    Long lost = past.instanceSecondsLostByProject().get(one.getKey());
                    return new Tenant(
                            new Link(one.getKey(), Link.to(Filter.ALL.with(field, one.getKey()))),
                            one.getValue(),
                            whole && lost != null ? Text.count(lost, "instance-second") : "");
                })
                .toList();
    }

    boolean moreTenants() {
        return past.moreTenants() != null || view.tenants().size() > (whole ? TENANTS_SHOWN : TENANTS_IN_ROW);
    }

    String workloads() {
        return String.join(", ", past.workloads());
    }

    List<Link> continuedAs() {
        return past.continuedAs().stream().map(Link::problem).toList();
    }

    List<String> changes() {
        return view.changeLines();
    }

    Remedy remedy() {
        return Remedy.of(view.remedy());
    }
}
