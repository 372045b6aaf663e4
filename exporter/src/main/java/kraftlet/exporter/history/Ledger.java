package kraftlet.exporter.history;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import kraftlet.exporter.history.History.Loss;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;

/** Counts instance-seconds, wanted and lost. Both run over the same time, so that one divided by the other is a share. */
final class Ledger {
    /** A tenant can name any class, and each would stay a series for ever. */
    private static final int MOST_RUNTIMES = 64;

    private final Map<Loss, Double> lostSeconds = new LinkedHashMap<>();
    private final Map<String, Double> wantedSeconds = new LinkedHashMap<>();
    private Map<Loss, Integer> lost = Map.of();
    private Map<String, Integer> wanted = Map.of();

    /** How many wanted instances a finding keeps from running. */
    static int instances(Finding finding) {
        return finding.tenancy() == null || finding.cause() == Cause.STUCK_TERMINATING
                ? 0
                : Math.max(1, finding.replicas().missing());
    }

    /** Takes the rates of a new report. */
    void follow(Report report) {
        lost = new LinkedHashMap<>();
        Map<String, Integer> stuck = new HashMap<>();
        for (Finding finding : report.findings()) {
            if (finding.tenancy() != null && instances(finding) > 0) {
                String runtime = finding.tenancy().runtime();
                lost.merge(new Loss(runtime, finding.cause(), finding.fault()), instances(finding), Ledger::sum);
                stuck.merge(runtime, instances(finding), Ledger::sum);
            }
        }
        wanted = new LinkedHashMap<>();
        report.runtimes().forEach(runtime -> wanted.put(runtime.name(), 0));
        wanted.putAll(report.census().wanted());
        stuck.forEach((runtime, count) -> wanted.merge(runtime, count, Math::max));
        if (wantedSeconds.size() > MOST_RUNTIMES) {
            wantedSeconds.keySet().retainAll(wanted.keySet());
            lostSeconds.keySet().removeIf(loss -> !wanted.containsKey(loss.runtime()));
        }
        advance(0);
    }

    private static int sum(int a, int b) {
        return (int) Math.min(Integer.MAX_VALUE, (long) a + b);
    }

    void advance(double seconds) {
        lost.forEach((loss, count) -> lostSeconds.merge(loss, count * seconds, Double::sum));
        wanted.forEach((runtime, count) -> wantedSeconds.merge(runtime, count * seconds, Double::sum));
    }

    Map<Loss, Double> lostSeconds() {
        return new LinkedHashMap<>(lostSeconds);
    }

    Map<String, Double> wantedSeconds() {
        return new LinkedHashMap<>(wantedSeconds);
    }
}
