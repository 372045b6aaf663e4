package kraftlet.exporter.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.FairShare;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Tenancy;
import org.jspecify.annotations.Nullable;

/** What is being gathered about a problem while it lasts. */
final class OpenProblem {
    private static final int MOST_CHANGES = 8;
    private static final int MOST_WORKLOADS = 10;

    /** What the problem holds of one tenant now, and what it has held. */
    private static final class Tally {
        int findings;
        int mostFindings;
        long instances;
        double seconds;
    }

    private final Map<String, Tally> tenants = new LinkedHashMap<>();
    private final List<String> workloads = new ArrayList<>();

    /** Stands for the tenants that there was no room for. */
    private final Tally others = new Tally();

    private final Instant opened;
    private Problem problem;
    private Instant since = Instant.MAX;
    private Instant faultSince = Instant.MAX;
    private String summary = "";
    private int mostFindings;
    private int mostPods;
    private List<Change> changes = List.of();

    OpenProblem(Problem problem, Instant opened) {
        this.opened = opened;
        this.problem = problem;
    }

    /** The project of an instance, and the namespace of anything else. */
    static String tenant(Finding finding) {
        return finding.tenancy() == null
                ? finding.key().namespace()
                : finding.tenancy().project();
    }

    /** As the last report that had it gave it. */
    Problem problem() {
        return problem;
    }

    Instant opened() {
        return opened;
    }

    int tenantCount() {
        return tenants.size();
    }

    /** @param room how many tenants that are new to it may be kept */
    void follow(Problem latest, int room) {
        problem = latest;
        int most = tenants.size() + room;
        tallies().forEach(tally -> {
            tally.findings = 0;
            tally.instances = 0;
        });
        for (Finding finding : latest.findings()) {
            if (tenants.size() < most) {
                tenants.computeIfAbsent(tenant(finding), unused -> new Tally());
            }
            Tally tally = tally(finding);
            tally.mostFindings = Math.max(tally.mostFindings, ++tally.findings);
            tally.instances += Ledger.instances(finding);
        }
        if (latest.findings().size() > mostFindings) {
            mostFindings = latest.findings().size();
            summary = latest.summary();
        }
        mostPods = Math.max(mostPods, latest.pods());
    }

    /**
     * Takes in a finding that is new to it, and that has been its own since {@code from}.
     *
     * @param moved whether it was another problem's until now. An old crash loop on a node that dies must not date the outage
     */
    void join(Finding finding, boolean moved, Instant from, Instant now) {
        since = Times.earlier(since, moved ? finding.clocks().faultSince() : finding.since());
        faultSince = Times.earlier(faultSince, finding.clocks().faultSince());
        tally(finding).seconds += (double) Ledger.instances(finding)
                * (double) Math.max(0, Duration.between(from, now).toMillis())
                / 1000;
        if (workloads.size() < MOST_WORKLOADS && !workloads.contains(workload(finding))) {
            workloads.add(workload(finding));
        }
    }

    private static String workload(Finding finding) {
        Tenancy owner = finding.tenancy();
        return Text.clip(
                owner == null
                        ? finding.ref().toString()
                        : owner.project() + "/"
                                + (owner.workload().isEmpty() ? finding.key().name() : owner.workload()),
                128);
    }

    /** Types take turns, so that a rollout over many nodes does not hide the image that set it off. */
    void note(List<Change> found) {
        if (!found.isEmpty() && changes.size() < MOST_CHANGES) {
            List<Change> all = Stream.concat(changes.stream(), found.stream().sorted(Change.MOST_TELLING_FIRST))
                    .distinct()
                    .toList();
            changes = FairShare.of(all, MOST_CHANGES, List.of(Change::type)).stream()
                    .sorted(Comparator.comparing(Change::time).thenComparing(Change::type))
                    .toList();
        }
    }

    void advance(double seconds) {
        tallies().forEach(tally -> tally.seconds += (double) tally.instances * seconds);
    }

    private Tally tally(Finding finding) {
        return tenants.getOrDefault(tenant(finding), others);
    }

    private Stream<Tally> tallies() {
        return Stream.concat(tenants.values().stream(), Stream.of(others));
    }

    Occurrence occurrence(@Nullable Instant resolved, List<String> continuedAs) {
        Finding oldest = problem.oldest();
        return new Occurrence(
                problem.id(),
                new Occurrence.Description(
                        problem.subject(),
                        problem.runtime(),
                        problem.state(),
                        problem.cause(),
                        problem.fault(),
                        oldest.blame().reason(),
                        summary,
                        oldest.words()),
                since,
                faultSince,
                resolved,
                new Occurrence.Impact(
                        mostFindings,
                        mostPods,
                        Math.round(tallies().mapToDouble(tally -> tally.seconds).sum()),
                        tenants.entrySet().stream()
                                .map(tenant -> new Occurrence.Share(
                                        tenant.getKey(),
                                        tenant.getValue().mostFindings,
                                        Math.round(tenant.getValue().seconds)))
                                .toList(),
                        others.mostFindings > 0,
                        List.copyOf(workloads)),
                changes,
                continuedAs);
    }
}
