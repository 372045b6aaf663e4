package kraftlet.exporter.questions;

import kraftlet.exporter.admission.Denial;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/** Admission's denials in the report's terms. */
public final class Denials {
    private Denials() {}

    public static Cause cause(Denial denial) {
        return denial.reason() == Denial.Reason.QUOTA ? Cause.QUOTA_EXCEEDED : Cause.POD_REFUSED;
    }

    public static Words words(Denial denial) {
        return new Words(denial.detail(), denial.explanation(), denial.remedy());
    }
}
