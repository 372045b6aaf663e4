package kraftlet.exporter.scheduling;

import java.util.List;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Key;

/** Something that a step found, which bears on a later step's culprit. */
public sealed interface Remark {
    /** A part of a step that could not be judged. */
    sealed interface Skipped extends Remark {}

    record ClaimsUnseen(Sample<String> claims) implements Skipped {}

    /** A claim that ruled some nodes out. */
    record ClaimNarrows(String claim, ClaimLimit limit) implements Remark {}

    /** The first pod of a group has no partner, but needs a node with the topology keys. */
    record NeedsLabels(Sample<String> keys) implements Remark {}

    record BesidePartners(Sample<Key> partners, List<AffinityTerm> terms) implements Remark {}
}
