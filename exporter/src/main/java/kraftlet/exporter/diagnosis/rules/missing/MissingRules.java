package kraftlet.exporter.diagnosis.rules.missing;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;

/** The ordered lists of rules for what was never made. The first rule that holds gives the cause. */
public final class MissingRules {
    private final List<Rule<Observation.Shortfall>> shortfall;
    private final NoPod noPod;
    private final NoInstance noInstance;

    public MissingRules(Context context) {
        shortfall = List.of(new PodRefused(context), new ControllerSilent(context));
        noPod = new NoPod(context);
        noInstance = new NoInstance(context);
    }

    public Optional<Verdict> of(Observation.Shortfall seen) {
        return Rule.first(shortfall, seen);
    }

    public Optional<Verdict> of(Observation.Podless seen) {
        return noPod.apply(seen);
    }

    public Optional<Verdict> of(Observation.Unmade seen) {
        return noInstance.apply(seen);
    }

    /**
     * For a wait that no object dates, which therefore counts from first sight. A first look cannot wait for the grace,
     * and is unlikely to catch the moment before a controller acts; so it trusts a status that attests the wait.
     */
    static Verdict undated(Verdict verdict, boolean attested, Observation seen, Context context) {
        Verdict undated = verdict.began(context.now());
        return attested && context.moment().isFirstLook() && context.moment().isPastGrace(seen.since(), List.of())
                ? undated.certain()
                : undated.passingIf(true);
    }
}
