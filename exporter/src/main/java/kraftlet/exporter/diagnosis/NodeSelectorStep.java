package kraftlet.exporter.diagnosis;

import kraftlet.exporter.diagnosis.wording.FitWording;
import kraftlet.exporter.scheduling.Check;

/** The name of the first step. */
final class NodeSelectorStep {
    static final String NAME = FitWording.stepName(Check.NODE_SELECTOR);

    private NodeSelectorStep() {}
}
