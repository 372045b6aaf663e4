package kraftlet.exporter.wording;

import kraftlet.exporter.scheduling.result.Remark;

/** Says what a step could not judge. */
final class SkippedWording {
    private SkippedWording() {}

    static String of(Remark.Skipped remark) {
        if (remark instanceof Remark.FeaturesUndeclared undeclared) {
            return "The pod needs a node with " + Phrases.some(undeclared.features())
                    + ". No node declares its features, so that was not checked.";
        }
        if (remark instanceof Remark.DriverUnseen unseen) {
            return "The pod may need a node with CSI driver " + unseen.driver()
                    + ". That was not checked: csinodes or csidrivers are not in the dump or cannot be read.";
        }
        return remark instanceof Remark.ClaimsUnseen unseen
                ? VolumeWording.unseen(unseen)
                : DeviceWording.unjudged((Remark.DevicesUnjudged) remark);
    }
}
