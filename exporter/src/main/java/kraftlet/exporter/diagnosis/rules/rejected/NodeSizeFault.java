package kraftlet.exporter.diagnosis.rules.rejected;

import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;

/** A pod that no node could ever hold is its owner's mistake, unless the platform promised that much. */
final class NodeSizeFault implements Refinement {
    @Override
    public Verdict refine(Verdict verdict, Candidate.OfPod candidate, Fit fit) {
        if (verdict.cause() != Cause.EXCEEDS_NODE_SIZE
                || !(fit instanceof Fit.Blocked blocked && blocked.culprit() instanceof Culprit.TooLarge tooLarge)
                || !tooLarge.shortage().advertised()) {
            return verdict;
        }
        RuntimeSpec runtime = candidate.runtime();
        Resources asked = candidate.pod().constraints().requests();
        String resource = tooLarge.shortage().resource();
        if (runtime == null || !(resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY))) {
            return verdict.withFault(Fault.TENANT);
        }
        return runtime.sizes().stream()
                .filter(size -> asked.cpu() <= size.cpu() && asked.memory() <= size.memory())
                .findFirst()
                .map(size -> verdict.reworded(words -> new Words(
                        words.detail(),
                        words.explanation() + " The instance is no larger than size " + size.name() + ", which runtime "
                                + runtime.name() + " offers.",
                        "Add a node that is large enough for that size, or check why the nodes advertise so little "
                                + resource + ". Freeing room will not help.")))
                .orElseGet(() -> verdict.withFault(Fault.TENANT));
    }
}
