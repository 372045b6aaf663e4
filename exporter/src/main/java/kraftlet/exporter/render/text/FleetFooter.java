package kraftlet.exporter.render.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FleetView;
import kraftlet.exporter.render.FleetView.Member;
import kraftlet.exporter.render.FleetView.State;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.lookup.Finder;
import kraftlet.exporter.render.text.Page.Tone;
import kraftlet.exporter.report.Census.Advertisement;
import kraftlet.exporter.report.Serving;

/** The lines below a fleet's table. */
record FleetFooter(Page page, FleetView fleet) {
    /** What each dump covers. */
    void coverage() {
        fleet.coverage().forEach(page::line);
    }

    /** The hubs' offers that no cluster is seen to keep. */
    void advertised() {
        unkept(Serving.NO, Tone.BAD, "is advertised and not serving in");
        unkept(Serving.UNKNOWN, Tone.WARNING, "is advertised, and not known to serve, in");
    }

    private void unkept(Serving serving, Tone tone, String words) {
        ReportView.membersByRuntime(fleet.advertisements().stream()
                        .filter(offer -> serving(offer).equals(serving.label())))
                .forEach((runtime, members) -> page.line(tone, runtime + " " + words + " " + members + "."));
    }

    private String serving(Advertisement offer) {
        return fleet.clusters().stream()
                .filter(member -> member.cluster().equals(offer.member()))
                .map(member -> member.serving(offer.runtime()))
                .findFirst()
                .orElse(Serving.UNKNOWN.label());
    }

    void states(List<String> runtimes) {
        page.line(Text.count(fleet.clusters().size(), "cluster") + ": "
                + Stream.of(State.STUCK, State.UNKNOWN, State.OK)
                        .filter(state -> fleet.count(state) > 0)
                        .map(state -> fleet.count(state) + " " + state.label())
                        .collect(joining(", "))
                + "." + runtimes.stream().map(this::servers).collect(joining()));
    }

    private String servers(String runtime) {
        long count = fleet.clusters().stream()
                .filter(member -> member.serving(runtime).equals(Serving.YES.label()))
                .count();
        return " " + count + (count == 1 ? " is" : " are") + " known to serve " + runtime + ".";
    }

    /** "shop: 3 of 5 running, in 2 of 17 clusters." */
    void found(Filter filter) {
        List<Member> having = fleet.clusters().stream()
                .filter(member -> Boolean.TRUE.equals(member.exists()))
                .toList();
        long unknown = fleet.clusters().stream()
                .filter(member -> member.exists() == null)
                .count();
        boolean counted = !having.isEmpty() && having.stream().allMatch(member -> member.match() != null);
        page.line(
                Tone.BOLD,
                Finder.title(filter.scope())
                        + (counted
                                ? ": " + fleet.total().running() + " of "
                                        + fleet.total().wanted() + " running, in "
                                : " is in ")
                        + having.size() + " of " + Text.count(fleet.clusters().size(), "cluster") + notKnown(unknown));
    }

    void fit() {
        long fitting = fleet.clusters().stream().filter(Member::fits).count();
        long unknown =
                fleet.clusters().stream().filter(member -> !member.answered()).count();
        String subject = fleet.clusters().stream()
                .map(Member::fit)
                .filter(Objects::nonNull)
                .findFirst()
                .map(fit -> fit.workloads().isEmpty()
                        ? fit.replicas() + " x " + fit.subject()
                        : "the " + fit.workloads().size() + " workloads")
                .orElse("it");
        page.line(
                Page.tone(fitting > 0 || unknown == 0, fitting > 0),
                fitting + " of " + Text.count(fleet.clusters().size(), "cluster") + " can take " + subject
                        + notKnown(unknown));
        if (fleet.total().copies() != null) {
            boolean more = unknown > 0
                    || fleet.clusters().stream()
                            .anyMatch(member ->
                                    member.fit() != null && member.fit().capped());
            page.line("Total: room for " + (more ? "at least " : "")
                    + fleet.total().copies() + ".");
        }
    }

    private static String notKnown(long clusters) {
        return clusters == 0 ? "." : "; for " + clusters + " it is not known.";
    }
}
