package kraftlet.exporter.render.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FindingView;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.Remedy;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;

/**
 * One problem, and some of its members. The template calls the methods.
 *
 * @param what its cause in words
 * @param alone whether it is the only problem that matches
 * @param oldest the member whose words stand for the problem
 * @param pager null unless this is the only problem on the page, and its members fill several pages
 */
record ProblemCard(
        ProblemView view,
        String what,
        boolean alone,
        FindingView oldest,
        List<FindingView> shown,
        @Nullable Pager pager,
        Filter filter) {
    private static final int SHARES_IN_ROW = 3;
    private static final int SHARES_SHOWN = 10;
    private static final int SHARES_FOLDED = 200;
    private static final int NODES_PER_VERDICT = 8;

    record Share(String name, String link, int count) {}

    record Quote(String reason, String message, String source) {}

    record NodeGroup(String verdict, List<Link> nodes, int more) {}

    record Member(
            String id,
            Link name,
            String aside,
            @Nullable Link project,
            String pods,
            @Nullable Link node,
            String age,
            Time since) {}

    String link() {
        return Link.to(filter.with(Field.PROBLEM, view.id()));
    }

    String causeLink() {
        return Link.to(filter.without(Field.PROBLEM).with(Field.CAUSE, view.cause()));
    }

    String age() {
        return Text.duration(view.durationSeconds());
    }

    String heading() {
        return what.substring(0, 1).toUpperCase(Locale.ROOT) + what.substring(1);
    }

    /** The name of its member, if it has just one. */
    String only() {
        return view.findings() == 1 ? oldest.key() : "";
    }

    String count() {
        return Text.count(view.findings(), view.subject());
    }

    /** Null where the fault has held for all of the wait. */
    @Nullable
    Time faultSince() {
        return view.faultSince() == null || view.faultSince().equals(view.since()) ? null : Time.of(view.faultSince());
    }

    List<String> changes() {
        return view.changeLines();
    }

    String firstChange() {
        return view.changes().isEmpty() ? "" : view.changes().get(0).summary();
    }

    Remedy remedy() {
        return Remedy.of(view.remedy());
    }

    Time since() {
        return Time.of(view.since());
    }

    String sample() {
        return view.findings() == 1 ? "" : oldest.key();
    }

    String sharesName() {
        return ofInstances() ? "Projects" : "Namespaces";
    }

    List<Share> shares() {
        return allShares().limit(SHARES_SHOWN).toList();
    }

    List<Share> largestShares() {
        return allShares().limit(SHARES_IN_ROW).toList();
    }

    int otherShares() {
        return Math.max(0, view.tenants().size() - SHARES_IN_ROW);
    }

    List<Share> moreShares() {
        return allShares().skip(SHARES_SHOWN).limit(SHARES_FOLDED).toList();
    }

    String moreSharesName() {
        int more = view.tenants().size() - SHARES_SHOWN;
        return more <= 0 ? "" : more + " more" + (more > SHARES_FOLDED ? "; the JSON has them all" : "");
    }

    private Stream<Share> allShares() {
        Field field = ofInstances() ? Field.PROJECT : Field.NAMESPACE;
        return view.tenants().entrySet().stream()
                .map(share ->
                        new Share(share.getKey(), Link.to(wider().with(field, share.getKey())), share.getValue()));
    }

    /** From one object's page, a link to its project leads to all of the project. */
    private Filter wider() {
        return filter.scope().has(Field.NAME) || filter.scope().has(Field.POD) ? Filter.ALL : filter;
    }

    @Nullable
    Link causedBy() {
        FindingView.Reference culprit = oldest.causedBy();
        if (culprit == null) {
            return null;
        }
        Link link = culprit.namespace().isEmpty()
                ? Link.node(culprit.name())
                : Link.object(culprit.namespace(), culprit.name());
        return new Link(culprit.kind() + " " + link.name(), link.link());
    }

    List<Quote> evidence() {
        return view.evidence().stream()
                .map(event -> new Quote(
                        event.reason(),
                        event.message(),
                        (event.from() == null ? "" : event.from() + ", ")
                                + Text.count(event.count(), "time")
                                + (event.lastSeen() == null
                                        ? ""
                                        : ", last at "
                                                + Time.of(event.lastSeen()).text())))
                .toList();
    }

    boolean narrowed() {
        return !view.steps().isEmpty();
    }

    List<NodeGroup> verdicts() {
        Map<String, List<Link>> nodes = new LinkedHashMap<>();
        for (FindingView.NodeVerdict node : oldest.nodes()) {
            String verdict = requireNonNullElse(node.cause(), "would take it")
                    + (node.detail() == null ? "" : " (" + node.detail() + ")");
            nodes.computeIfAbsent(verdict, unused -> new ArrayList<>()).add(Link.node(node.name()));
        }
        return nodes.entrySet().stream()
                .map(verdict -> new NodeGroup(
                        verdict.getKey(),
                        verdict.getValue().stream().limit(NODES_PER_VERDICT).toList(),
                        Math.max(0, verdict.getValue().size() - NODES_PER_VERDICT)))
                .toList();
    }

    String aboutName() {
        return ofInstances() ? "Project" : "Pods";
    }

    boolean placed() {
        return shown.stream().anyMatch(member -> member.node() != null);
    }

    List<Member> members() {
        return shown.stream().map(this::member).toList();
    }

    private Member member(FindingView finding) {
        String project = finding.project();
        return new Member(
                view.id() + "/" + finding.kind() + "/" + finding.key(),
                Link.object(finding.namespace(), finding.name()),
                Stream.of(
                                finding.kind().equals(ApiResource.INSTANCES.kind()) ? null : finding.kind(),
                                finding.workload(),
                                finding.location(),
                                finding.replicas().isEmpty() ? null : finding.replicas(),
                                finding.diagnosed() == null ? null : "not yet diagnosed")
                        .filter(Objects::nonNull)
                        .collect(joining(", ")),
                project == null ? null : new Link(project, Link.to(wider().with(Field.PROJECT, project))),
                project == null ? finding.about() : "",
                finding.node() == null ? null : Link.node(finding.node()),
                Text.duration(finding.durationSeconds()),
                Time.of(finding.since()));
    }

    String more() {
        return pager != null || shown.size() == view.findings() ? "" : "Show all " + view.findings();
    }

    private boolean ofInstances() {
        return view.runtime() != null;
    }
}
