package kraftlet.exporter.diagnosis.rules;

import kraftlet.exporter.model.PullError;

/** What each error of a pull points at, and what to do about it. */
public final class Pulls {
    private Pulls() {}

    public static Hint hint(PullError error, Obstacle ifUnrecognized) {
        return switch (error) {
            case DISK_FULL -> new Hint(Obstacle.NODE, "Free or repair the node's disk.");
            case NODE_RUNTIME ->
                new Hint(Obstacle.NODE, "Check the node's kubelet, container runtime and store of images.");
            case RATE_LIMITED -> onTheWay("Pull from a mirror or with an account, or wait for the rate limit to lift.");
            case SERVER_ERROR ->
                onTheWay("Check the registry and whatever stands in front of it. The pull is tried again by itself.");
            case DNS -> onTheWay("Check the registry's address, and that the node can resolve it.");
            case TLS -> onTheWay("Check the registry's certificate, and that the node trusts it.");
            case UNREACHABLE -> onTheWay("Check the registry's address, and that the node can reach it.");
            case UNUSABLE -> ofTheName("Build the image again, in a form that the node's runtime can use.");
            case WRONG_PLATFORM -> ofTheName("Build the image for the node's architecture.");
            case NOT_ON_NODE -> ofTheName("Load the image on the node, or change its imagePullPolicy.");
            case INVALID_NAME -> ofTheName("Correct the image's name.");
            case NOT_FOUND -> ofTheName("Correct the image's name or tag, or push it.");
            case NOT_FOUND_OR_DENIED ->
                ofTheName("Correct the image's name or tag, or give the pod a pull secret that the registry accepts.");
            case DENIED -> new Hint(Obstacle.IMAGE_ACCESS, "Give the pod a pull secret that the registry accepts.");
            case UNSIGNED -> new Hint(Obstacle.POLICY, "Use an image that the node's signature policy accepts.");
            case UNRECOGNIZED ->
                new Hint(
                        ifUnrecognized, "Check the image's name and tag, and that its registry lets this pod pull it.");
        };
    }

    private static Hint onTheWay(String remedy) {
        return new Hint(Obstacle.REGISTRY, remedy);
    }

    private static Hint ofTheName(String remedy) {
        return new Hint(Obstacle.IMAGE_NAME, remedy);
    }
}
