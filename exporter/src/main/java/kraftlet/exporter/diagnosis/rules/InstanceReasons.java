package kraftlet.exporter.diagnosis.rules;

import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.PullError;
import org.jspecify.annotations.Nullable;

/** What the reasons in the conditions of the platform's own objects point at, by the platform's catalog. */
public final class InstanceReasons {
    private static final Map<String, Obstacle> OBSTACLES = Map.ofEntries(
            Map.entry("QuotaExceeded", Obstacle.POLICY),
            Map.entry("QuotaNotGranted", Obstacle.POLICY),
            Map.entry("ValidationFailed", Obstacle.POLICY),
            Map.entry("RuntimeClassNotServed", Obstacle.POLICY),
            Map.entry("SourceNotFound", Obstacle.DATA),
            Map.entry("SourceTooLarge", Obstacle.DATA),
            Map.entry("SourceNameTooLong", Obstacle.DATA),
            Map.entry("ReferencedDataNotReady", Obstacle.DATA),
            Map.entry("ImageUnavailable", Obstacle.IMAGE_NAME),
            Map.entry("InstanceCrashing", Obstacle.PROGRAM),
            Map.entry("ConfigurationError", Obstacle.PROGRAM));

    private InstanceReasons() {}

    /** Any reason that the catalog does not give to the owner is about the platform's own controllers. */
    public static Obstacle obstacle(Condition condition) {
        Obstacle type = OBSTACLES.getOrDefault(condition.reason(), Obstacle.CONTROLLER);
        return type == Obstacle.IMAGE_NAME ? Pulls.obstacle(PullError.of(condition.message()), type) : type;
    }

    /** The unmet condition that says most: one with a reason of the catalog, else one with a message. */
    public static Optional<Condition> telling(@Nullable Instance instance) {
        return instance == null
                ? Optional.empty()
                : Stream.of("Programmed", Condition.READY, "RuntimeReady")
                        .map(instance::condition)
                        .filter(Objects::nonNull)
                        .filter(condition -> !condition.isTrue())
                        .min(Comparator.comparing((Condition condition) -> !OBSTACLES.containsKey(condition.reason()))
                                .thenComparing(condition -> !condition.isFalse())
                                .thenComparing(condition -> condition.message().isEmpty()));
    }

    /** That condition, if its reason is one that the catalog gives to the owner. */
    public static Optional<Condition> naming(@Nullable Instance instance) {
        return telling(instance).filter(condition -> OBSTACLES.containsKey(condition.reason()));
    }

    public static String remedy(Condition condition) {
        return switch (condition.reason()) {
            case "ImageUnavailable" -> Pulls.remedy(PullError.of(condition.message()));
            case "InstanceCrashing" -> "Read the instance's log, and fix what makes it exit.";
            case "QuotaExceeded", "QuotaNotGranted" -> "Free some of the project's quota, or ask for more.";
            case "ValidationFailed" -> "Correct what the Instance asks for, such as its cpu and memory.";
            case "RuntimeClassNotServed" -> "Choose a class that this location serves, or another location.";
            case "ConfigurationError" -> "Correct the instance's configuration.";
            default ->
                obstacle(condition) == Obstacle.DATA
                        ? "Create, rename or shrink the ConfigMap or Secret that the Instance refers to."
                        : "Read the log of the controller that writes " + condition.type()
                                + ", and fix what it reports.";
        };
    }
}
