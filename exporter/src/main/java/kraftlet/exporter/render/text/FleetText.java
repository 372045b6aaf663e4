package kraftlet.exporter.render.text;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.FleetView;
import kraftlet.exporter.render.FleetView.Member;
import kraftlet.exporter.render.FleetView.State;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.RuntimeView;
import kraftlet.exporter.render.text.Page.Cell;
import kraftlet.exporter.render.text.Page.Tone;

/** A fleet in one table, with the clusters that the reader is looking for first. */
public final class FleetText {
    private static final List<String> WORST_FIRST =
            List.of(State.STUCK.label(), State.UNKNOWN.label(), State.OK.label());

    private FleetText() {}

    /** What is stuck where. */
    public static String of(FleetView fleet, Style style) {
        Page page = new Page(style);
        Comparator<Member> order = Comparator.comparing((Member member) -> WORST_FIRST.indexOf(member.state()))
                .thenComparing(member -> member.problems().stream()
                        .noneMatch(problem -> problem.fault().equals("platform")))
                .thenComparing(member -> -stuckInstances(member))
                .thenComparing(member -> member.runtimes().stream().allMatch(runtime -> runtime.nodeCount() == 0));
        page.table(headings(fleet, "WORST PROBLEM"), rows(fleet, order, member -> List.of(Cell.of(worst(member)))));
        page.blank();
        page.line(Text.count(fleet.clusters().size(), "cluster") + ": "
                + Stream.of(State.STUCK, State.UNKNOWN, State.OK)
                        .filter(state -> fleet.count(state) > 0)
                        .map(state -> fleet.count(state) + " " + state.label())
                        .collect(joining(", "))
                + "." + runtimes(fleet));
        return page.toString();
    }

    /** Which clusters can take something. */
    public static String ofFit(FleetView fleet, Style style) {
        Page page = new Page(style);
        Comparator<Member> order = Comparator.comparing((Member member) -> !member.fits())
                .thenComparing(Member::answered)
                .thenComparing(
                        member -> member.fit() == null ? 0 : -member.fit().copies());
        page.table(headings(fleet, "FITS", "COPIES", "LIMITED BY"), rows(fleet, order, FleetText::fit));
        long fitting = fleet.clusters().stream().filter(Member::fits).count();
        long unknown =
                fleet.clusters().stream().filter(member -> !member.answered()).count();
        String subject = fleet.clusters().stream()
                .map(Member::fit)
                .filter(Objects::nonNull)
                .findFirst()
                .map(fit -> fit.workloads().isEmpty()
                        ? fit.replicas() + " x " + fit.subject()
                        : "each of the " + fit.workloads().size() + " workloads")
                .orElse("it");
        page.blank();
        page.line(
                Page.tone(fitting > 0 || unknown == 0, fitting > 0),
                fitting + " of " + Text.count(fleet.clusters().size(), "cluster") + " can take " + subject
                        + (unknown == 0 ? "." : "; for " + unknown + " it is not known."));
        return page.toString();
    }

    private static List<String> headings(FleetView fleet, String... more) {
        List<String> runtimes = runtimeNames(fleet);
        String nodes = (runtimes.size() == 1 ? runtimes.get(0).toUpperCase(Locale.ROOT) : "RUNTIME") + " NODES";
        return Stream.concat(Stream.of("CLUSTER", "STATE", nodes, "HEADROOM", "STUCK"), Stream.of(more))
                .toList();
    }

    private static List<List<Cell>> rows(FleetView fleet, Comparator<Member> order, Function<Member, List<Cell>> more) {
        boolean named = runtimeNames(fleet).size() > 1;
        return fleet.clusters().stream()
                .sorted(order)
                .map(member -> Stream.concat(figures(member, named).stream(), more.apply(member).stream())
                        .toList())
                .toList();
    }

    private static List<Cell> figures(Member member, boolean named) {
        boolean known = !member.is(State.UNKNOWN);
        // An exporter of version 0.1 has findings and no problems.
        boolean counted = member.is(State.OK) || !member.problems().isEmpty();
        return List.of(
                Cell.of(member.cluster()),
                new Cell(member.state(), Page.tone(known, member.is(State.OK))),
                Cell.of(known ? perRuntime(member, named, FleetText::nodes) : "?"),
                Cell.of(known ? perRuntime(member, named, FleetText::headroom) : "?"),
                Cell.of(counted ? stuckInstances(member) : "?"));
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

    private static String perRuntime(Member member, boolean named, Function<RuntimeView, String> value) {
        return member.runtimes().stream()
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
        if (member.error() != null) {
            return member.error();
        }
        if (member.problems().isEmpty()) {
            return member.is(State.STUCK) ? Text.count(requireNonNullElse(member.findings(), 0), "finding") : "";
        }
        ProblemView worst = member.problems().get(0);
        return Page.cause(worst.cause(), Text.clip(worst.detail(), 48)) + ": "
                + Text.count(worst.findings(), worst.subject()) + ", "
                + Text.duration(worst.durationSeconds())
                + (worst.fault().equals("tenant") ? ", tenant's fault" : "")
                + (member.problems().size() == 1
                        ? ""
                        : "; " + (member.problems().size() - 1) + " more");
    }

    private static List<Cell> fit(Member member) {
        FitView fit = member.fit();
        if (fit == null || !fit.known()) {
            String why = requireNonNullElse(member.error(), fit == null ? "" : String.join(" ", fit.notes()));
            return List.of(new Cell("unknown", Tone.WARNING), Cell.of("?"), Cell.of(why));
        }
        return List.of(
                new Cell(fit.fits() ? "yes" : "no", fit.fits() ? Tone.GOOD : Tone.PLAIN),
                Cell.of(AnswerText.copies(fit)),
                Cell.of((fit.workloads().isEmpty() ? "" : fit.subject() + ": ")
                        + Page.cause(fit.cause(), fit.detail())));
    }

    /** " 1 has a usable unikraft node.", for each runtime. */
    private static String runtimes(FleetView fleet) {
        return runtimeNames(fleet).stream()
                .map(name -> {
                    long count = fleet.clusters().stream()
                            .filter(member -> member.runtimes().stream()
                                    .anyMatch(runtime -> runtime.name().equals(name) && runtime.available()))
                            .count();
                    return " " + count + (count == 1 ? " has" : " have") + " a usable " + name + " node.";
                })
                .collect(joining());
    }
}
