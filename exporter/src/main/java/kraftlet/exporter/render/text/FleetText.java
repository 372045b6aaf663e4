package kraftlet.exporter.render.text;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.FleetView;
import kraftlet.exporter.render.FleetView.Member;
import kraftlet.exporter.render.FleetView.State;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.RuntimeView;
import kraftlet.exporter.render.lookup.Match;
import kraftlet.exporter.render.text.Page.Cell;
import kraftlet.exporter.render.text.Page.Tone;
import kraftlet.exporter.report.Census.Advertisement;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Serving;

/** A fleet in one table, with the clusters that the reader is looking for first. */
public final class FleetText {
    private static final List<String> WORST_FIRST =
            List.of(State.STUCK.label(), State.UNKNOWN.label(), State.OK.label());

    private FleetText() {}

    /** A column's heading, and its cell for a cluster. */
    private record Column(String heading, Function<Member, Cell> cell) {}

    /** What is stuck where. Takes the filter that the view was made with; a cluster that lacks what it names has no row. */
    public static String of(FleetView fleet, Filter filter, Style style) {
        Page page = new Page(style);
        Comparator<Member> order = Comparator.comparing((Member member) -> WORST_FIRST.indexOf(member.state()))
                .thenComparing(member -> member.problems().stream()
                        .noneMatch(problem -> problem.fault().equals(Fault.PLATFORM.label())))
                .thenComparing(member -> -stuckInstances(member))
                .thenComparing(member -> member.runtimes().stream().allMatch(runtime -> runtime.nodeCount() == 0));
        List<Column> columns = new ArrayList<>(figures(fleet));
        columns.add(
                2,
                filter.namesSomething()
                        ? new Column("RUNNING", FleetText::running)
                        : new Column("SERVING", member -> serving(fleet, member)));
        columns.add(new Column("WORST PROBLEM", member -> Cell.of(worst(member))));
        table(
                page,
                columns,
                fleet.clusters().stream()
                        .filter(member -> !Boolean.FALSE.equals(member.exists()))
                        .sorted(order));
        FleetFooter footer = new FleetFooter(page, fleet);
        footer.coverage();
        if (filter.namesSomething()) {
            footer.found(filter);
        } else {
            footer.advertised();
            footer.states(runtimeNames(fleet));
        }
        return page.toString();
    }

    /** Which clusters can take something. */
    public static String ofFit(FleetView fleet, Style style) {
        Page page = new Page(style);
        Comparator<Member> order = Comparator.comparing((Member member) -> !member.fits())
                .thenComparing(Member::answered)
                .thenComparing(
                        member -> member.fit() == null ? 0 : -member.fit().copies());
        List<Column> columns = new ArrayList<>(figures(fleet));
        columns.add(new Column(
                "FITS",
                member -> fit(
                        member,
                        new Cell("unknown", Tone.WARNING),
                        fit -> new Cell(fit.fits() ? "yes" : "no", fit.fits() ? Tone.GOOD : Tone.PLAIN))));
        columns.add(new Column("COPIES", member -> fit(member, Cell.of("?"), fit -> Cell.of(AnswerText.copies(fit)))));
        columns.add(new Column("LIMITED BY", member -> fit(member, Cell.of(whyUnanswered(member)), FleetText::limit)));
        table(page, columns, fleet.clusters().stream().sorted(order));
        FleetFooter footer = new FleetFooter(page, fleet);
        footer.coverage();
        footer.fit();
        return page.toString();
    }

    private static void table(Page page, List<Column> columns, Stream<Member> members) {
        page.table(
                columns.stream().map(Column::heading).toList(),
                members.map(member -> columns.stream()
                                .map(column -> column.cell.apply(member))
                                .toList())
                        .toList());
        page.blank();
    }

    private static List<Column> figures(FleetView fleet) {
        List<String> runtimes = runtimeNames(fleet);
        return List.of(
                new Column("CLUSTER", member -> Cell.of(member.cluster())),
                new Column(
                        "STATE",
                        member -> new Cell(member.state(), Page.tone(!member.is(State.UNKNOWN), member.is(State.OK)))),
                new Column(
                        (runtimes.size() == 1 ? runtimes.get(0).toUpperCase(Locale.ROOT) : "RUNTIME") + " NODES",
                        member -> Cell.of(perRuntime(fleet, member, FleetText::nodes))),
                new Column("HEADROOM", member -> Cell.of(perRuntime(fleet, member, FleetText::headroom))),
                // The first release has findings and no problems.
                new Column(
                        "STUCK",
                        member -> Cell.of(
                                member.is(State.OK) || !member.problems().isEmpty() ? stuckInstances(member) : "?")));
    }

    private static Cell serving(FleetView fleet, Member member) {
        List<String> offered = fleet.advertisements().stream()
                .filter(offer -> offer.member().equals(member.cluster()))
                .map(Advertisement::runtime)
                .toList();
        return new Cell(
                perRuntime(
                        fleet,
                        member,
                        runtime -> runtime.serving() + (offered.contains(runtime.name()) ? " (advertised)" : "")),
                offered.stream().anyMatch(runtime -> member.serving(runtime).equals(Serving.NO.label()))
                        ? Tone.BAD
                        : Tone.PLAIN);
    }

    private static Cell running(Member member) {
        Match match = member.match();
        return Cell.of(match == null ? "?" : match.running() + " of " + match.wanted());
    }

    private static String nodes(RuntimeView runtime) {
        int usable = runtime.nodes().getOrDefault("usable", 0);
        return runtime.nodeCount() + (usable == runtime.nodeCount() ? "" : " (" + usable + " usable)");
    }

    private static List<String> runtimeNames(FleetView fleet) {
        return fleet.clusters().stream()
                .flatMap(member -> member.runtimes().stream())
                .map(RuntimeView::name)
                .distinct()
                .toList();
    }

    private static String perRuntime(FleetView fleet, Member member, Function<RuntimeView, String> value) {
        boolean named = runtimeNames(fleet).size() > 1;
        return member.is(State.UNKNOWN)
                ? "?"
                : member.runtimes().stream()
                        .map(runtime -> (named ? runtime.name() + " " : "") + value.apply(runtime))
                        .collect(joining(", "));
    }

    private static String headroom(RuntimeView runtime) {
        if (runtime.headroom().isEmpty()) {
            return "-";
        }
        return runtime.headroom().entrySet().stream()
                .map(size -> size.getValue() + (runtime.headroom().size() == 1 ? "" : " " + size.getKey()))
                .collect(joining(" or "));
    }

    private static int stuckInstances(Member member) {
        return member.problems().stream()
                .filter(problem -> problem.subject().equals("instance"))
                .mapToInt(ProblemView::findings)
                .sum();
    }

    private static String worst(Member member) {
        if (member.problems().isEmpty()) {
            return member.is(State.STUCK)
                    ? Text.count(requireNonNullElse(member.findings(), 0), "finding")
                    : requireNonNullElse(member.error(), "");
        }
        ProblemView worst = member.problems().get(0);
        return Page.cause(worst.cause(), Text.clip(worst.detail(), 48)) + ": "
                + Text.count(worst.findings(), worst.subject()) + ", "
                + Text.duration(worst.durationSeconds()) + ", " + worst.whose()
                + (member.problems().size() == 1
                        ? ""
                        : "; " + (member.problems().size() - 1) + " more")
                + (member.error() == null ? "" : ". More may be stuck: " + member.error());
    }

    private static Cell fit(Member member, Cell unanswered, Function<FitView, Cell> cell) {
        FitView fit = member.fit();
        return fit == null || !fit.known() ? unanswered : cell.apply(fit);
    }

    private static String whyUnanswered(Member member) {
        return requireNonNullElse(
                member.error(),
                member.fit() == null ? "" : String.join(" ", member.fit().notes()));
    }

    private static Cell limit(FitView fit) {
        return Cell.of((fit.workloads().isEmpty() ? "" : fit.subject() + ": ")
                + Page.cause(fit.cause(), fit.detail())
                + (fit.nodesNeeded() == null ? "" : "; needs " + Text.count(fit.nodesNeeded(), "more node")));
    }
}
