package kraftlet.exporter.report;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The findings that an output shows, oldest first.
 *
 * @param omitted how many more there are
 */
public record Selection(List<Finding> findings, int omitted) {
    private record Share(Finding.Subject subject, String tenant) {}

    public static Selection of(Report report, Predicate<Finding> filter) {
        return new Selection(report.findings().stream().filter(filter).toList(), 0);
    }

    /** The oldest few. */
    public Selection first(int limit) {
        int kept = Math.min(limit, findings.size());
        return new Selection(findings.subList(0, kept), omitted + findings.size() - kept);
    }

    /**
     * At most {@code limit} findings a subject. Projects take turns (for workloads, namespaces), and within a project
     * its causes do, each giving its oldest; so one flood hides nothing else.
     */
    public Selection sharedOut(int limit) {
        if (findings.size() <= limit) {
            return this;
        }
        Map<Share, Map<Cause, Deque<Finding>>> shares = new LinkedHashMap<>();
        for (Finding finding : findings) {
            String tenant = finding.owner() == null
                    ? finding.key().namespace()
                    : finding.owner().project();
            shares.computeIfAbsent(new Share(finding.subject(), tenant), unused -> new LinkedHashMap<>())
                    .computeIfAbsent(finding.cause(), unused -> new ArrayDeque<>())
                    .add(finding);
        }
        Set<Finding> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Finding.Subject subject : Finding.Subject.values()) {
            List<Deque<Finding>> tenants = shares.entrySet().stream()
                    .filter(share -> share.getKey().subject == subject)
                    .map(share -> inTurns(share.getValue().values(), limit))
                    .toList();
            kept.addAll(inTurns(tenants, limit));
        }
        return new Selection(
                findings.stream().filter(kept::contains).toList(), omitted + findings.size() - kept.size());
    }

    private static Deque<Finding> inTurns(Collection<Deque<Finding>> queues, int limit) {
        Deque<Deque<Finding>> waiting = new ArrayDeque<>(queues);
        Deque<Finding> taken = new ArrayDeque<>();
        while (taken.size() < limit && !waiting.isEmpty()) {
            Deque<Finding> queue = waiting.removeFirst();
            taken.add(queue.removeFirst());
            if (!queue.isEmpty()) {
                waiting.addLast(queue);
            }
        }
        return taken;
    }
}
