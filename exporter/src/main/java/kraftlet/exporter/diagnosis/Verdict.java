package kraftlet.exporter.diagnosis;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cause, with its words and the steps that led to it. The words are made only for a finding that shows them. */
final class Verdict {
    private final Cause cause;
    private final List<StepResult> steps;
    private final Supplier<Words> wording;
    private @Nullable Words words;

    Verdict(Cause cause, List<StepResult> steps, Supplier<Words> wording) {
        this.cause = cause;
        this.steps = steps;
        this.wording = wording;
    }

    Verdict(Cause cause, Supplier<Words> wording) {
        this(cause, List.of(), wording);
    }

    Cause cause() {
        return cause;
    }

    List<StepResult> steps() {
        return steps;
    }

    Words words() {
        if (words == null) {
            words = wording.get();
        }
        return words;
    }
}
