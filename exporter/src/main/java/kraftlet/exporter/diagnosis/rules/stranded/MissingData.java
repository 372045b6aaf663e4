package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.regex.Pattern;
import kraftlet.exporter.model.Event;

/** Recognises a report that a Secret, a ConfigMap or one of their keys does not exist. */
final class MissingData {
    /** The API server's own words for a missing object, and the kubelet's and virtual-kubelet's for a missing key. */
    private static final Pattern MISSING =
            Pattern.compile("(?i)\\b(secret|configmap)s? \"(?!kube-root-ca\\.crt\")[^\"]+\" not found"
                    + "|non-existent (secret|config) key"
                    + "|(find key \\S+|key \"[^\"]+\" does not exist) in (secret|configmap)");

    /** A storage driver's Secret is named by the platform's storage class, and not by the pod. */
    private static final Pattern FROM_DRIVER =
            Pattern.compile("kubernetes\\.io/csi|rpc error|MountVolume\\.MountDevice");

    private MissingData() {}

    static boolean isReportedBy(Event event) {
        if (event.reason().startsWith("Mandatory") && event.reason().endsWith("NotFound")) {
            return true;
        }
        return switch (PodEvents.Stage.of(event)) {
            case NETWORK, ATTACH, SANDBOX -> false;
            default -> isReportedIn(event.message());
        };
    }

    static boolean isReportedIn(String message) {
        return MISSING.matcher(message).find() && !FROM_DRIVER.matcher(message).find();
    }
}
