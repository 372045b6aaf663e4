package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.Quotes;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster says about one pod that does not run, or about an Instance that has none.
 *
 * @param holding the Events that still hold, the decisive one first
 * @param podStatus the pod's status.reason and status.message, or empty
 * @param containerMessage what the node says of the container that holds it up, or empty
 */
record PodEvidence(
        List<StartEvent> holding,
        String podStatus,
        String container,
        String containerMessage,
        @Nullable Instance instance) {
    private static final Pattern REASON = Pattern.compile("[A-Za-z][\\w./-]{0,62}");

    /** The first's message says only how long the kubelet waits, and the second's holds the hook's output. */
    private static final Set<String> NOT_QUOTED = Set.of(Containers.BACK_OFF, "PostStartHookError");

    /** The reasons by which an Instance blames its owner, each with the words of an Event that agrees with it. */
    private static final Map<String, Pattern> OWNERS_REASONS = Map.of(
            "ImageUnavailable",
                    Pattern.compile(
                            "(?i)pull|manifest|image.*(not found|not exist|unavailable|unauthorized|denied)|(no such|invalid|unknown|find|resolve|fetch) image"),
            "InstanceCrashing", Pattern.compile("(?i)\\bexit|crash|restarting"),
            "ConfigurationError", Pattern.compile("(?i)invalid|configuration|unsupported|not supported"));

    static PodEvidence of(Instance instance) {
        return new PodEvidence(List.of(), "", "", "", instance);
    }

    static PodEvidence of(Pod pod, @Nullable ContainerStatus culprit, @Nullable Instance instance, Context context) {
        ContainerStatus.Waiting waiting = culprit == null ? null : culprit.waiting();
        ContainerStatus.Terminated exit = culprit == null ? null : culprit.latestExit();
        return new PodEvidence(
                PodEvents.aboutStarting(pod, culprit, context),
                joined(pod.status().reason(), pod.status().message()),
                culprit == null ? "" : culprit.name(),
                waiting != null && !NOT_QUOTED.contains(waiting.reason())
                        ? waiting.message()
                        : exit == null ? "" : exit.message(),
                instance);
    }

    /** Whether the text is a reason code, and so may be a label. A provider can put a whole sentence in its place. */
    static boolean isReason(String text) {
        return REASON.matcher(text).matches();
    }

    List<Event> events() {
        return holding.stream().map(StartEvent::event).toList();
    }

    @Nullable
    StartEvent decisive() {
        return holding.isEmpty() ? null : holding.get(0);
    }

    boolean isSilent() {
        return holding.isEmpty() && podStatus.isEmpty() && containerMessage.isEmpty();
    }

    Verdict citedBy(Verdict verdict) {
        return verdict.citing(events()).sharpenedBy(ApiResource.EVENTS);
    }

    /** Whether the pod waits for a Secret, a ConfigMap or a key that does not exist. */
    boolean lacksData() {
        return (!holding.isEmpty() && holding.get(0).lacksData())
                || StartEvent.lacksData(podStatus)
                || StartEvent.lacksData(containerMessage);
    }

    /** Whether the evidence shows that the owner can correct what keeps the pod from starting. */
    boolean blamesOwner() {
        if (lacksData()) {
            Condition data = instance == null ? null : instance.condition("ReferencedDataReady");
            return data == null || !data.isTrue();
        }
        return instanceBlamesOwner();
    }

    /** An Instance's reason can be left over from an earlier pod, so what is said of the present one overrules it. */
    boolean instanceBlamesOwner() {
        Condition blame = blame();
        StartEvent decisive = decisive();
        if (blame == null) {
            return false;
        }
        Pattern agrees = requireNonNull(OWNERS_REASONS.get(blame.reason()));
        if (decisive == null) {
            // A provider's error stays in the status when its Event has expired.
            return !podStatus.startsWith("ProviderFailed: ")
                    || agrees.matcher(podStatus).find();
        }
        if (decisive.lacksData()) {
            return blamesOwner();
        }
        return !decisive.stage().needsNoSandbox()
                && agrees.matcher(decisive.event().message()).find();
    }

    private @Nullable Condition blame() {
        return unmet().filter(condition -> OWNERS_REASONS.containsKey(condition.reason()))
                .findFirst()
                .orElse(null);
    }

    private Stream<Condition> unmet() {
        return instance == null
                ? Stream.empty()
                : Stream.of(instance.condition("Programmed"), instance.condition("Ready"))
                        .filter(condition -> condition != null && !condition.isTrue());
    }

    String ownersRemedy(Context context, Key key) {
        Condition blame = blame();
        String action = switch (lacksData() || blame == null ? "" : blame.reason()) {
            case "ImageUnavailable" -> FailedPull.remedy(this);
            case "InstanceCrashing" -> "read the instance's log and fix what makes it exit.";
            case "ConfigurationError" -> "correct the instance's configuration.";
            default ->
                "create the Secret, ConfigMap or key in namespace " + key.namespace()
                        + ", or correct the pod's reference to it.";
        };
        return ownerMust(context, key, action);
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
        StartEvent decisive = decisive();
        if (!podStatus.isEmpty()) {
            text.append(sentence("Its status says " + podStatus));
        }
        if (decisive != null && !podStatus.contains(decisive.event().message()) && !decisive.isRestartBackOff()) {
            text.append(quote(decisive.event()));
        }
        if (decisive != null && FailedPull.isDenied(decisive.event().message())) {
            text.append(quote(events().stream()
                    .skip(1)
                    .filter(event -> event.reason().equals(StartEvent.NO_PULL_SECRET))
                    .toList()));
        }
        if (text.indexOf(containerMessage) < 0) {
            text.append(sentence("Of container " + container + " the node says: " + containerMessage));
        }
        Condition own = instanceBlamesOwner()
                ? blame()
                : unmet().filter(condition -> isSilent()
                                && condition.isFalse()
                                && !condition.message().isEmpty())
                        .findFirst()
                        .orElse(null);
        if (own != null) {
            text.append(sentence("The Instance says " + joined(own.reason(), own.message())));
        }
        return text.toString();
    }

    /** The first of the Events as a sentence, after a space; empty if there is none. */
    static String quote(List<Event> events) {
        return events.isEmpty() ? "" : quote(events.get(0));
    }

    private static String quote(Event event) {
        return " " + Quotes.of(event);
    }

    private static String joined(String reason, String message) {
        return reason.isEmpty() || message.isEmpty() ? reason + message : reason + ": " + message;
    }

    private static String sentence(String text) {
        String stripped = text.strip();
        return " " + stripped + (stripped.endsWith(".") ? "" : ".");
    }
}
