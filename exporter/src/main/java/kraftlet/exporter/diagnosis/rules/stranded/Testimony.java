package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resource;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster says about one pod that does not run.
 *
 * @param events those that still hold, the decisive one first
 * @param podStatus its status.reason and status.message, or empty
 * @param containerMessage what the node says of the container that holds it up, or empty
 */
record Testimony(
        List<Event> events,
        String podStatus,
        String container,
        String containerMessage,
        @Nullable Instance instance) {
    private static final Pattern REASON = Pattern.compile("[A-Za-z][\\w./-]{0,62}");

    /** The reasons by which an Instance blames its owner, each with the words of an Event that agrees with it. */
    private static final Map<String, Pattern> OWNERS_REASONS = Map.of(
            "ImageUnavailable", Pattern.compile("(?i)image|pull|manifest"),
            "InstanceCrashing", Pattern.compile("(?i)\\bexit|crash|restarting"),
            "ConfigurationError", Pattern.compile("(?i)invalid|configuration"));

    static Testimony of(Instance instance) {
        return new Testimony(List.of(), "", "", "", instance);
    }

    static Testimony of(Pod pod, @Nullable ContainerStatus culprit, @Nullable Instance instance, Context context) {
        String message = "";
        if (culprit != null
                && culprit.waiting() != null
                && !Set.of(Containers.BACK_OFF, "PostStartHookError").contains(Containers.waitingReason(culprit))) {
            // The first says only how long the kubelet waits, and the second holds the hook's output.
            message = requireNonNull(culprit.waiting()).message();
        } else if (culprit != null && culprit.latestExit() != null) {
            message = requireNonNull(culprit.latestExit()).message();
        }
        return new Testimony(
                PodEvents.aboutStarting(pod, culprit, context),
                joined(pod.status().reason(), pod.status().message()),
                culprit == null ? "" : culprit.name(),
                message,
                instance);
    }

    /** Whether the text is a reason code, and so may be a label. A provider can put a whole sentence in its place. */
    static boolean isReason(String text) {
        return REASON.matcher(text).matches();
    }

    @Nullable
    Event decisive() {
        return events.isEmpty() ? null : events.get(0);
    }

    boolean isSilent() {
        return events.isEmpty() && podStatus.isEmpty() && containerMessage.isEmpty();
    }

    Verdict citedBy(Verdict verdict) {
        return verdict.citing(events).sharpenedBy(Resource.EVENTS);
    }

    /** Whether the pod waits for a Secret, a ConfigMap or a key that does not exist. */
    boolean lacksData() {
        return (!events.isEmpty() && MissingData.isReportedBy(events.get(0)))
                || MissingData.isReportedIn(podStatus)
                || MissingData.isReportedIn(containerMessage);
    }

    boolean platformSuppliesData() {
        Condition data = instance == null ? null : instance.condition("ReferencedDataReady");
        return data != null && data.isTrue();
    }

    /** An Instance's reason can be left over from an earlier pod, so an Event of the present one overrules it. */
    boolean instanceBlamesOwner() {
        Condition blame = blame();
        if (blame == null || events.isEmpty()) {
            return blame != null;
        }
        Event decisive = events.get(0);
        if (lacksData()) {
            return !platformSuppliesData();
        }
        return switch (PodEvents.Stage.of(decisive)) {
            case NETWORK, ATTACH, MOUNT, SANDBOX -> false;
            case PROVIDER, CONTAINER, OTHER ->
                requireNonNull(OWNERS_REASONS.get(blame.reason()))
                        .matcher(decisive.message())
                        .find();
        };
    }

    private @Nullable Condition blame() {
        if (instance == null) {
            return null;
        }
        return Stream.of(instance.condition("Ready"), instance.condition("Programmed"))
                .filter(condition ->
                        condition != null && !condition.isTrue() && OWNERS_REASONS.containsKey(condition.reason()))
                .findFirst()
                .orElse(null);
    }

    String ownersRemedy(Context context, Key key) {
        Condition blame = blame();
        if (lacksData() || blame == null) {
            return ownerMust(
                    context,
                    key,
                    "create the Secret, ConfigMap or key in namespace " + key.namespace()
                            + ", or correct the pod's reference to it.");
        }
        return ownerMust(
                context,
                key,
                switch (blame.reason()) {
                    case "ImageUnavailable" -> FailedPull.REMEDY;
                    case "InstanceCrashing" -> "read the instance's log and fix what makes it exit.";
                    default -> "correct the instance's configuration.";
                });
    }

    /** A remedy for the tenant or, in a platform namespace, for whoever reads it. */
    static String ownerMust(Context context, Key key, String action) {
        return context.isPlatform(key.namespace())
                ? Character.toUpperCase(action.charAt(0)) + action.substring(1)
                : "The owner must " + action;
    }

    /** Each source's words, after a space, with none said twice. */
    String sentences() {
        StringBuilder text = new StringBuilder();
        Event decisive = decisive();
        if (!podStatus.isEmpty()) {
            text.append(sentence("Its status says " + podStatus));
        }
        if (decisive != null && !podStatus.contains(decisive.message()) && !PodEvents.isRestartBackOff(decisive)) {
            text.append(quote(decisive));
        }
        if (text.indexOf(containerMessage) < 0) {
            text.append(sentence("Of container " + container + " the node says: " + containerMessage));
        }
        Condition blame = blame();
        if (blame != null && (instanceBlamesOwner() || isSilent())) {
            text.append(sentence("The Instance says " + joined(blame.reason(), blame.message())));
        }
        return text.toString();
    }

    static String quote(Event event) {
        return sentence((event.from().isEmpty() ? "An Event" : "An Event from " + event.from()) + " says "
                + joined(event.reason(), event.message()));
    }

    private static String joined(String reason, String message) {
        return reason.isEmpty() || message.isEmpty() ? reason + message : reason + ": " + message;
    }

    private static String sentence(String text) {
        String stripped = text.strip();
        return " " + stripped + (stripped.endsWith(".") ? "" : ".");
    }
}
