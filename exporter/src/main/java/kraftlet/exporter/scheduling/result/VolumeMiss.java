package kraftlet.exporter.scheduling.result;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Storage;
import kraftlet.exporter.model.Volume;

/**
 * Why a volume does not serve an unbound claim.
 *
 * @param reasons empty if it would serve
 */
public record VolumeMiss(Claim claim, Volume volume, List<Reason> reasons) {
    public enum Reason {
        TAKEN,
        DELETING,
        NOT_AVAILABLE,
        CLASS,
        SIZE,
        ACCESS_MODES,
        SELECTOR,
        VOLUME_MODE,
        ATTRIBUTES_CLASS
    }

    /** Compares them as the volume controller does, which heeds no selector where the claim names the volume. */
    public static VolumeMiss of(Claim claim, Volume volume) {
        Storage wanted = claim.wanted();
        Storage offered = volume.offered();
        boolean named = volume.isReservedFor(claim) || claim.volumeName().equals(volume.name());
        List<Reason> reasons = Stream.of(Reason.values())
                .filter(reason -> switch (reason) {
                    case TAKEN -> volume.claim() != null && !volume.isReservedFor(claim);
                    case DELETING -> volume.deleting();
                    case NOT_AVAILABLE -> volume.claim() == null && !volume.available();
                    case CLASS -> !offered.className().equals(wanted.className());
                    case SIZE -> offered.bytes() < wanted.bytes();
                    case ACCESS_MODES -> !offered.accessModes().containsAll(wanted.accessModes());
                    case SELECTOR -> !named && !claim.selector().matches(volume.labels());
                    case VOLUME_MODE -> !offered.volumeMode().equals(wanted.volumeMode());
                    case ATTRIBUTES_CLASS -> !offered.attributesClass().equals(wanted.attributesClass());
                })
                .toList();
        return new VolumeMiss(claim, volume, reasons);
    }

    public boolean isTaken() {
        return reasons.contains(Reason.TAKEN);
    }
}
