package kraftlet.exporter.scheduling.result;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;

/**
 * What the scheduler said when it last rejected a pod. It settles only what the objects cannot: whether a kind that a
 * dump lacks has no objects, and a rule that cannot be judged here.
 */
public record SchedulerWord(String message) {
    private static final Pattern OVER_ATTACH_LIMIT = Pattern.compile("(\\d{1,9}) node\\(s\\) exceed max volume count");

    /** Empty for a pod that has a node, on which an old rejection can linger. */
    public static SchedulerWord on(Pod pod) {
        return new SchedulerWord(
                pod.scheduled() == null || pod.isBound() ? "" : pod.scheduled().message());
    }

    public boolean claimIsMissing(String name) {
        return message.contains("persistentvolumeclaim \"" + name + "\" not found");
    }

    public boolean claimIsUnbound() {
        return message.contains("unbound immediate PersistentVolumeClaims");
    }

    public boolean storageIsShort() {
        return message.contains("did not have enough free storage");
    }

    public int nodesOverAttachLimit() {
        Matcher matcher = OVER_ATTACH_LIMIT.matcher(message);
        return matcher.find() ? Integer.parseInt(matcher.group(1)) : 0;
    }

    public boolean deviceClaimIsMissing(Key claim) {
        return message.contains("could not find ResourceClaim \"" + claim + "\"")
                || message.contains("resourceclaim.resource.k8s.io \"" + claim.name() + "\" not found");
    }

    public boolean deviceClassIsMissing(String name) {
        return message.contains("device class " + name + " does not exist");
    }

    /** Whether it could not allocate devices, whatever the reason. */
    public boolean devicesAreShort() {
        return Stream.of(
                        "cannot allocate all claims",
                        "resourceclaim not available on the node",
                        "timed out trying to allocate devices",
                        "CEL runtime error",
                        "device class ",
                        "could not find ResourceClaim")
                .anyMatch(message::contains);
    }
}
