package kraftlet.exporter.diagnosis.rules.waiting;

import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/** An Instance that nothing holds back, and that has no live pod. */
final class NoPod {
    private NoPod() {}

    static Verdict of(Candidate.Podless candidate) {
        return Verdict.of(Cause.NO_POD, () -> words(candidate));
    }

    private static Words words(Candidate.Podless candidate) {
        boolean failed = candidate.failedPod() != null;
        return new Words(
                failed ? "pod failed" : "pod missing",
                failed
                        ? "The Instance's pod has failed, and has not been replaced."
                        : "The Instance has no gate and should have a pod, but none exists.",
                "Check that the provider of runtime " + candidate.runtime().name()
                        + " is running, and read its log and the namespace's events for "
                        + candidate.key().name() + ".");
    }
}
