package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.Event;

/**
 * An Event about a pod's start, classified once.
 *
 * @param isVague whether it only says that something goes on failing, where another Event may say why
 * @param lacksData whether it says that a Secret, a ConfigMap or one of their keys does not exist
 */
record StartEvent(Event event, Stage stage, boolean isVague, boolean lacksData) {
    static final String NO_PULL_SECRET = "FailedToRetrieveImagePullSecret";

    private static final Set<String> VAGUE_REASONS = Set.of("BackOff", "FailedSync", NO_PULL_SECRET);
    private static final Pattern VAGUE = Pattern.compile(
            "Error: \\w+|(Unable to (attach or )?mount volumes|.*failed to sync \\w+ cache).*(timed out|deadline exceeded|timeout expired).*"
                    + "|.*object \"[^\"]*\"/\"[^\"]*\" not registered.*");

    /** The API server's own words for a missing object, and the kubelet's and virtual-kubelet's for a missing key. */
    private static final Pattern MISSING =
            Pattern.compile("(?i)\\b(secret|configmap)s? \"(?!kube-root-ca\\.crt\")[^\"]+\" not found"
                    + "|non-existent (secret|config) key"
                    + "|(find key \\S+|key \"[^\"]+\" does not exist) in (secret|configmap)");

    /** A storage driver's Secret is named by the platform's storage class, and not by the pod. */
    private static final Pattern FROM_DRIVER =
            Pattern.compile("kubernetes\\.io/csi|rpc error|MountVolume\\.MountDevice");

    private static final Pattern PULLING = Pattern.compile(
            "(?i)^(failed to pull|back-off pulling|pulling)|image pull|ImagePull|NeverPull|pull policy");

    private static final Pattern VOLUME = Pattern.compile("for volume \"([^\"]*)\"");

    /** The steps of a start, in the kubelet's order. A virtual kubelet has the one step of calling its provider. */
    enum Stage {
        NETWORK,
        ATTACH,
        MOUNT,
        SANDBOX,
        PROVIDER,
        CONTAINER,
        OTHER;

        static Stage of(Event event) {
            return switch (event.reason()) {
                case "NetworkNotReady" -> NETWORK;
                case "FailedAttachVolume", "SuccessfulAttachVolume" -> ATTACH;
                case "FailedMount", "FailedMapVolume" -> MOUNT;
                case "FailedCreatePodSandBox", "FailedCreatePodContainer", "FailedPrepareDynamicResources" -> SANDBOX;
                case "ProviderCreateFailed", "ProviderUpdateFailed", "ProviderCreateSuccess" -> PROVIDER;
                case "Failed", "InspectFailed", "ErrImageNeverPull", "BackOff", "Pulling", "Started" -> CONTAINER;
                // A virtual kubelet has such a reason for each way in which it can fail to resolve the environment.
                default -> event.reason().contains("Mandatory") ? PROVIDER : OTHER;
            };
        }

        boolean needsNoSandbox() {
            return compareTo(SANDBOX) <= 0;
        }
    }

    static StartEvent of(Event event) {
        Stage stage = Stage.of(event);
        boolean lacksData =
                (event.reason().startsWith("Mandatory") && event.reason().endsWith("NotFound"))
                        || ((stage == Stage.MOUNT || !stage.needsNoSandbox()) && lacksData(event.message()));
        boolean vague = VAGUE_REASONS.contains(event.reason())
                || ((stage == Stage.MOUNT || stage == Stage.CONTAINER)
                        && VAGUE.matcher(event.message()).matches());
        return new StartEvent(event, stage, vague && !lacksData, lacksData);
    }

    static boolean lacksData(String message) {
        return (message.contains(" not found") || message.contains(" key"))
                && MISSING.matcher(message).find()
                && !FROM_DRIVER.matcher(message).find();
    }

    boolean isAboutPulling() {
        return stage == Stage.CONTAINER && PULLING.matcher(event.message()).find();
    }

    boolean isRestartBackOff() {
        return event.reason().equals("BackOff") && !isAboutPulling();
    }

    /** The volume that it names, or empty. */
    String volume() {
        Matcher volume = VOLUME.matcher(event.message());
        return volume.find() ? volume.group(1) : "";
    }
}
