package kraftlet.exporter.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.FairShare;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import org.jspecify.annotations.Nullable;

/** Makes the history from one report after another. It belongs to one thread; what it returns is immutable. */
public final class HistoryRecorder {
    private static final int MOST_OPEN = 1000;

    /** Over all open outages, and as many again over the other open problems. */
    private static final int MOST_TENANTS = 10_000;

    private static final int MOST_ENDS = 5000;
    private static final int MOST_CONTINUATIONS = 5;

    /** The history after a report, and the problems that the report opened and closed. */
    public record Step(History history, List<Occurrence> opened, List<Occurrence> closed) {}

    /** The last report that could be trusted. */
    private record Seen(Report report, Inventory inventory) {}

    private final List<RuntimeSpec> runtimes;
    private final ChangeLog changes = new ChangeLog();
    private final Ledger ledger = new Ledger();
    private final Archive archive = new Archive();

    /** By namespace, when a finding last went. An episode that comes back has been counted until then. */
    private final Map<String, Instant> lastEnd = new LinkedHashMap<>();

    private Map<String, OpenProblem> open = Map.of();
    private History history = History.NONE;
    private @Nullable Seen seen;
    private boolean interrupted;

    public HistoryRecorder(List<RuntimeSpec> runtimes) {
        this.runtimes = runtimes;
    }

    /** A stale report ends no problem and counts no time, since it shows neither health nor harm. */
    @SuppressWarnings("ReferenceEquality") // A report that has only aged keeps its lists.
    public Step record(Report report, Snapshot snapshot) {
        Instant now = report.time();
        if (!report.ready() || (report.isStale() && seen != null)) {
            interrupted = true;
            return new Step(history, List.of(), List.of());
        }
        Seen last = seen;
        Instant since = requireNonNullElse(history.since(), now);
        Coincidences coincidences = new Coincidences(changes, snapshot.inventory(), runtimes, since, now);
        if (last != null) {
            Instant earliest =
                    changes.record(last.inventory, snapshot.inventory(), new Interval(last.report.time(), now));
            open.values().stream()
                    .filter(problem -> !problem.opened().isBefore(earliest))
                    .forEach(problem -> problem.note(coincidences.seenLate(problem)));
            advance(interrupted ? Duration.ZERO : Duration.between(last.report.time(), now));
        }
        seen = new Seen(report, snapshot.inventory());
        interrupted = false;
        List<String> opened = new ArrayList<>();
        List<Occurrence> closed = new ArrayList<>();
        if (last == null || last.report.problems() != report.problems() || last.report.census() != report.census()) {
            ledger.follow(report);
            Map<ObjectRef, String> before = problemIds(last == null ? List.of() : last.report.problems());
            follow(report, before, coincidences, opened, closed);
            archive.add(closed);
        }
        Map<String, Occurrence> shown = new LinkedHashMap<>();
        open.forEach((id, problem) -> shown.put(id, problem.occurrence(null, List.of())));
        history = new History(
                since,
                archive.forgottenUntil(),
                Collections.unmodifiableMap(shown),
                archive.occurrences(),
                ledger.lostSeconds(),
                ledger.wantedSeconds());
        return new Step(
                history,
                opened.stream().map(shown::get).filter(Objects::nonNull).toList(),
                closed);
    }

    private void advance(Duration elapsed) {
        double seconds = (double) Math.max(0, elapsed.toMillis()) / 1000;
        ledger.advance(seconds);
        open.values().forEach(problem -> problem.advance(seconds));
    }

    private void follow(
            Report report,
            Map<ObjectRef, String> before,
            Coincidences coincidences,
            List<String> opened,
            List<Occurrence> closed) {
        Map<ObjectRef, String> after = problemIds(report.problems());
        before.keySet().stream()
                .filter(ref -> !after.containsKey(ref))
                .forEach(ref -> ended(ref.key().namespace(), report.time()));
        Map<String, OpenProblem> next = new LinkedHashMap<>();
        Map<Boolean, Integer> tenants = new HashMap<>();
        open.values().forEach(one -> tenants.merge(Sharing.isOutage(one.problem()), one.tenantCount(), Integer::sum));
        for (Problem problem : followed(report.problems())) {
            OpenProblem known = open.get(problem.id());
            OpenProblem one = known == null ? new OpenProblem(problem, report.time()) : known;
            List<Finding> joined = known == null ? problem.findings() : newIn(problem, known.problem());
            int had = one.tenantCount();
            int room = MOST_TENANTS - tenants.getOrDefault(Sharing.isOutage(problem), 0);
            one.follow(problem, Math.max(known == null ? 1 : 0, room));
            tenants.merge(Sharing.isOutage(problem), one.tenantCount() - had, Integer::sum);
            joined.forEach(finding -> one.join(
                    finding,
                    before.containsKey(finding.ref()),
                    uncountedSince(finding, before, report.time()),
                    report.time()));
            if (known == null) {
                one.note(coincidences.ofOpening(problem));
                opened.add(problem.id());
            } else if (!joined.isEmpty()) {
                one.note(coincidences.ofJoining(problem, joined));
            }
            next.put(problem.id(), one);
        }
        Map<String, OpenProblem> left = new LinkedHashMap<>(open);
        report.problems().forEach(problem -> left.remove(problem.id()));
        left.forEach((id, one) -> {
            if (isHidden(one.problem(), report) && next.size() < 2 * MOST_OPEN) {
                next.put(id, one);
            } else {
                closed.add(one.occurrence(report.time(), continuations(one.problem(), after)));
            }
        });
        open = next;
    }

    /** In a flood, those that are followed already keep their place within their tenant's share. */
    private List<Problem> followed(List<Problem> problems) {
        List<Problem> diagnosed = problems.stream()
                .filter(problem -> open.containsKey(problem.id())
                        || problem.findings().stream()
                                .anyMatch(finding -> finding.grounds().diagnosed()))
                .toList();
        if (diagnosed.size() <= MOST_OPEN) {
            return diagnosed;
        }
        List<Problem> knownFirst = new ArrayList<>(diagnosed);
        knownFirst.sort(Comparator.comparing(problem -> !open.containsKey(problem.id())));
        return FairShare.of(knownFirst, MOST_OPEN, Sharing.PROBLEMS);
    }

    private static List<Finding> newIn(Problem problem, Problem earlier) {
        Map<ObjectRef, String> known = problemIds(List.of(earlier));
        return problem.findings().stream()
                .filter(finding -> !known.containsKey(finding.ref()))
                .toList();
    }

    /** An owner's loss starts before the grace has run out, and no second of it is counted twice. */
    private Instant uncountedSince(Finding finding, Map<ObjectRef, String> before, Instant now) {
        return before.containsKey(finding.ref())
                ? now
                : Times.later(
                        finding.since(), lastEnd.getOrDefault(finding.key().namespace(), Instant.MIN));
    }

    private void ended(String namespace, Instant now) {
        lastEnd.remove(namespace);
        lastEnd.put(namespace, now);
        if (lastEnd.size() > MOST_ENDS) {
            lastEnd.remove(lastEnd.keySet().iterator().next());
        }
    }

    /** An object that no longer decodes has not thereby recovered. */
    private static boolean isHidden(Problem problem, Report report) {
        return problem.findings().stream()
                .anyMatch(finding -> report.unreadable()
                                .getOrDefault(ApiResource.INSTANCES, Set.of())
                                .contains(finding.key())
                        || report.unreadable()
                                .getOrDefault(ApiResource.PODS, Set.of())
                                .contains(finding.key()));
    }

    private static List<String> continuations(Problem problem, Map<ObjectRef, String> problemIds) {
        return problem.findings().stream()
                .map(finding -> problemIds.get(finding.ref()))
                .filter(Objects::nonNull)
                .distinct()
                .limit(MOST_CONTINUATIONS)
                .toList();
    }

    private static Map<ObjectRef, String> problemIds(List<Problem> problems) {
        Map<ObjectRef, String> ids = new HashMap<>();
        problems.forEach(
                problem -> problem.findings().forEach(finding -> ids.putIfAbsent(finding.ref(), problem.id())));
        return ids;
    }
}
