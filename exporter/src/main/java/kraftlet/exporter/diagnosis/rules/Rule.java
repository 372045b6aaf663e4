package kraftlet.exporter.diagnosis.rules;

import java.util.List;
import java.util.Optional;

/** One reason for being stuck. A rule lives for one diagnosis, so it may cache what it works out. */
@FunctionalInterface
public interface Rule<S> {
    /** Empty if this reason does not hold. */
    Optional<Verdict> apply(S subject);

    /** The verdict of the first rule that holds. */
    static <S> Optional<Verdict> first(List<? extends Rule<? super S>> rules, S subject) {
        for (Rule<? super S> rule : rules) {
            Optional<Verdict> verdict = rule.apply(subject);
            if (verdict.isPresent()) {
                return verdict;
            }
        }
        return Optional.empty();
    }
}
