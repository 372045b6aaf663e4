package kraftlet.exporter.wording;

import java.util.Optional;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Storage;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.VolumeMiss;

/** Says why the volumes that exist do not serve a claim. */
final class VolumeMissWording {
    private VolumeMissWording() {}

    /** With a leading space, or empty. */
    static String sentence(Sample<VolumeMiss> misses) {
        int more = misses.total() - misses.first().size();
        return misses.first().stream()
                        .map(miss -> " Volume " + miss.volume().name() + " " + reasons(miss) + ".")
                        .collect(Collectors.joining())
                + (more > 0 ? " That leaves out " + Text.count(more, "other volume") + "." : "");
    }

    /** Present where the closest volume shows what to do. */
    static Optional<String> remedy(Sample<VolumeMiss> misses) {
        return misses.first().stream().findFirst().map(closest -> {
            String volume = closest.volume().name();
            if (closest.reasons().isEmpty()) {
                return "Read the claim's events, and check kube-controller-manager, which should have bound it to volume "
                        + volume + ".";
            }
            return closest.isTaken()
                    ? "Create another volume like " + volume + ", or free that one and clear its claimRef."
                    : "Create a volume that matches the claim, or make the claim again to match volume " + volume + ".";
        });
    }

    private static String reasons(VolumeMiss miss) {
        return miss.reasons().isEmpty()
                ? "is free and matches it"
                : miss.reasons().stream()
                        .map(reason -> reason(reason, miss.claim(), miss.volume()))
                        .collect(Collectors.joining(", and "));
    }

    private static String reason(VolumeMiss.Reason reason, Claim claim, Volume volume) {
        Storage wanted = claim.wanted();
        Storage offered = volume.offered();
        return switch (reason) {
            case TAKEN ->
                claim.key().equals(volume.claim())
                        ? "is still bound to an earlier claim of that name"
                        : "is bound to claim " + volume.claim();
            case DELETING -> "is being deleted";
            case NOT_AVAILABLE -> "is not Available";
            case CLASS -> differs("storage class", offered.className(), wanted.className());
            case SIZE ->
                differs(
                        "size",
                        Quantity.format("storage", offered.bytes()),
                        Quantity.format("storage", wanted.bytes()));
            case ACCESS_MODES ->
                differs(
                        "access mode",
                        String.join(" and ", offered.accessModes()),
                        String.join(" and ", wanted.accessModes()));
            case SELECTOR -> "does not match the claim's selector " + claim.selector();
            case VOLUME_MODE -> differs("volume mode", offered.volumeMode(), wanted.volumeMode());
            case ATTRIBUTES_CLASS -> differs("attributes class", offered.attributesClass(), wanted.attributesClass());
        };
    }

    private static String differs(String what, String offered, String wanted) {
        return "has " + (offered.isEmpty() ? "no " + what : what + " " + offered) + " where the claim asks for "
                + (wanted.isEmpty() ? "none" : wanted);
    }
}
