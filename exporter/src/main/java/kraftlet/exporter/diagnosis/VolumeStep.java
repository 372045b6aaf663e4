package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Pod;

/** Keeps the nodes that all the pod's claims allow. */
final class VolumeStep implements Step {
    @Override
    public String name() {
        return "volumes";
    }

    @Override
    public Cause cause() {
        return Cause.VOLUME;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        if (pod.claims().isEmpty()) {
            return Outcome.all(nodes);
        }
        ClaimCheck check = new ClaimCheck(pod, cluster);
        List<Host> kept = nodes;
        List<String> limits = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (String claim : check.claimsInBindingOrder()) {
            ClaimCheck.Limit limit = check.of(claim);
            if (limit == null) {
                skipped.add(claim);
                continue;
            }
            List<Host> before = kept;
            kept = before.stream().filter(limit.allows()).toList();
            if (kept.isEmpty()) {
                String sentence = "Claim " + claim + " " + limit.reason()
                        + (limit.isPlace()
                                ? ", which rules out " + Words.suitable(before) + " (" + Words.some(before) + ")."
                                : ".");
                return Outcome.of(
                        kept,
                        () -> new Words(claim, (String.join(" ", limits) + " " + sentence).strip(), limit.remedy()));
            }
            if (kept.size() < before.size()) {
                limits.add("Claim " + claim + " narrows the choice: it " + limit.reason() + ".");
            }
        }
        String note = skipped.isEmpty()
                ? ""
                : "The volume check was skipped for claim " + Words.some(skipped)
                        + ": claims, volumes or storage classes are not in the dump or cannot be read.";
        return new Outcome(kept, Outcome.all(kept).whyNone(), () -> String.join(" ", limits), note);
    }
}
