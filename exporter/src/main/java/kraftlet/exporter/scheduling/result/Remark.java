package kraftlet.exporter.scheduling.result;

import java.util.List;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;

/** Something that a step found, which bears on a later step's culprit. */
public sealed interface Remark {
    /** A part of a step that could not be judged. */
    sealed interface Skipped extends Remark {}

    record ClaimsUnseen(Sample<String> claims) implements Skipped {}

    /** With no source unseen, it is a selector, a constraint, a template or a shared device that cannot be judged. */
    record DevicesUnjudged(List<ApiResource> unseen) implements Skipped {}

    /** The pod needs features of its node, and no node declares any. */
    record FeaturesUndeclared(List<String> features) implements Skipped {}

    /** Its CSI driver may insist on being on the node, and CSINodes or CSIDrivers cannot be seen. */
    record DriverUnseen(String driver) implements Skipped {}

    /** A rule that seldom applies was left out, because its source cannot be seen. */
    record SourceUnseen(ApiResource resource) implements Remark {}

    record HasDevices(NodeSet nodes) implements Remark {}

    /** A claim that ruled some nodes out. */
    record ClaimNarrows(String claim, ClaimLimit limit) implements Remark {}

    /** The first pod of a group has no partner, but needs a node with the topology keys. */
    record NeedsLabels(Sample<String> keys) implements Remark {}

    record BesidePartners(Sample<Key> partners, List<AffinityTerm> terms) implements Remark {}
}
