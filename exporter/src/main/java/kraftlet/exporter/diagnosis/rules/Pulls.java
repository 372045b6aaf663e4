package kraftlet.exporter.diagnosis.rules;

import kraftlet.exporter.model.PullError;

/** What each error of a pull points at, and what to do about it. */
public final class Pulls {
    private Pulls() {}

    public static Obstacle obstacle(PullError error, Obstacle ifUnrecognized) {
        return switch (error) {
            case DISK_FULL, NODE_RUNTIME -> Obstacle.NODE;
            case RATE_LIMITED, SERVER_ERROR, DNS, TLS, UNREACHABLE -> Obstacle.REGISTRY;
            case WRONG_PLATFORM, UNUSABLE, NOT_ON_NODE, INVALID_NAME, NOT_FOUND, NOT_FOUND_OR_DENIED ->
                Obstacle.IMAGE_NAME;
            case DENIED -> Obstacle.IMAGE_ACCESS;
            case UNSIGNED -> Obstacle.POLICY;
            case UNRECOGNIZED -> ifUnrecognized;
        };
    }

    public static String remedy(PullError error) {
        return switch (error) {
            case DISK_FULL -> "Free or repair the node's disk.";
            case NODE_RUNTIME -> "Check the node's container runtime and its store of images.";
            case UNUSABLE -> "Build the image again, in a form that the node's runtime can use.";
            case RATE_LIMITED -> "Pull from a mirror or with an account, or wait for the rate limit to lift.";
            case SERVER_ERROR ->
                "Check the registry and whatever stands in front of it. The pull is tried again by itself.";
            case DNS -> "Check the registry's address, and that the node can resolve it.";
            case TLS -> "Check the registry's certificate, and that the node trusts it.";
            case UNREACHABLE -> "Check the registry's address, and that the node can reach it.";
            case WRONG_PLATFORM -> "Build the image for the node's architecture.";
            case NOT_ON_NODE -> "Load the image on the node, or change its imagePullPolicy.";
            case INVALID_NAME -> "Correct the image's name.";
            case UNSIGNED -> "Use an image that the node's signature policy accepts.";
            case NOT_FOUND_OR_DENIED ->
                "Correct the image's name or tag, or give the pod a pull secret that the registry accepts.";
            case DENIED -> "Give the pod a pull secret that the registry accepts.";
            case NOT_FOUND -> "Correct the image's name or tag, or push it.";
            case UNRECOGNIZED -> "Check the image's name and tag, and that its registry lets this pod pull it.";
        };
    }
}
