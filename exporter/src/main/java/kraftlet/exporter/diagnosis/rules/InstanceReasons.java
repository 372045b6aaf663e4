package kraftlet.exporter.diagnosis.rules;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.PullError;
import org.jspecify.annotations.Nullable;

/** What the reasons in the conditions of the platform's own objects point at, by the platform's catalog. */
public final class InstanceReasons {
    public static final String IMAGE_UNAVAILABLE = "ImageUnavailable";
    public static final String CRASHING = "InstanceCrashing";

    private InstanceReasons() {}

    /** Any reason that the catalog does not give to the owner is about the platform's own controllers. */
    public static Hint hint(Condition condition) {
        return switch (condition.reason()) {
            case IMAGE_UNAVAILABLE -> Pulls.hint(PullError.of(condition.message()), Obstacle.IMAGE_NAME);
            case CRASHING -> new Hint(Obstacle.PROGRAM, "Read the instance's log, and fix what makes it exit.");
            case "ConfigurationError" -> new Hint(Obstacle.PROGRAM, "Correct the instance's configuration.");
            case "QuotaExceeded", "QuotaNotGranted" ->
                new Hint(Obstacle.POLICY, "Free some of the project's quota, or ask for more.");
            case "ValidationFailed" ->
                new Hint(Obstacle.POLICY, "Correct what the Instance asks for, such as its cpu and memory.");
            case "RuntimeClassNotServed" ->
                new Hint(Obstacle.POLICY, "Choose a class that this location serves, or another location.");
            case "SourceNotFound", "SourceTooLarge", "SourceNameTooLong", "ReferencedDataNotReady" ->
                new Hint(
                        Obstacle.DATA, "Create, rename or shrink the ConfigMap or Secret that the Instance refers to.");
            default ->
                new Hint(
                        Obstacle.CONTROLLER,
                        "Read the log of the controller that writes " + condition.type()
                                + ", and fix what it reports.");
        };
    }

    private static boolean isTheOwners(Condition condition) {
        return condition.reason().equals(IMAGE_UNAVAILABLE) || hint(condition).obstacle() != Obstacle.CONTROLLER;
    }

    /** The unmet condition that says most: one with a reason of the owner's, else one with a message. */
    public static Optional<Condition> telling(@Nullable Instance instance) {
        return instance == null
                ? Optional.empty()
                : Stream.of("Programmed", Condition.READY, "RuntimeReady")
                        .map(instance::condition)
                        .filter(condition -> condition != null && !condition.isTrue())
                        .min(Comparator.comparing((Condition condition) -> !isTheOwners(condition))
                                .thenComparing(condition -> !condition.isFalse())
                                .thenComparing(condition -> condition.message().isEmpty()));
    }

    /** That condition, if its reason is one that the catalog gives to the owner. */
    public static Optional<Condition> naming(@Nullable Instance instance) {
        return telling(instance).filter(InstanceReasons::isTheOwners);
    }

    /** That condition's reason, as a finding's detail. */
    public static String detail(Instance instance) {
        return telling(instance).map(Condition::reason).filter(Quotes::isReason).orElse("Instance");
    }
}
