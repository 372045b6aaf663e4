package kraftlet.exporter.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A PersistentVolume.
 *
 * @param claim the claim that it is bound to or reserved for
 * @param claimUid that claim's uid, or empty if any claim of that name will do
 * @param csi null for a volume that no CSI driver serves
 */
public record Volume(
        Key key,
        Map<String, String> labels,
        NodeAffinity nodeAffinity,
        Storage offered,
        boolean available,
        boolean deleting,
        @Nullable Key claim,
        Uid claimUid,
        @Nullable CsiVolume csi)
        implements ClusterObject {

    public boolean isReservedFor(Claim candidate) {
        return candidate.key().equals(claim) && (claimUid.isEmpty() || claimUid.equals(candidate.uid()));
    }

    /** Whether the scheduler would bind the claim to this volume, on a node that can reach it. */
    public boolean suits(Claim candidate) {
        Storage wanted = candidate.wanted();
        boolean possible = !deleting
                && offered.bytes() >= wanted.bytes()
                && offered.className().equals(wanted.className())
                && offered.attributesClass().equals(wanted.attributesClass())
                && offered.volumeMode().equals(wanted.volumeMode());
        if (!possible || claim != null) {
            return possible && isReservedFor(candidate);
        }
        return available
                && candidate.selector().matches(labels)
                && offered.accessModes().containsAll(wanted.accessModes());
    }
}
