package kraftlet.exporter.diagnosis.rules.rejected;

import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.scheduling.result.Fit;

/** Sharpens the narrowing's verdict on one pod with what else the cluster says. */
interface Refinement {
    /** Returns the verdict itself if there is nothing to add. */
    Verdict refine(Verdict verdict, Observation.OfPod seen, Fit fit);
}
