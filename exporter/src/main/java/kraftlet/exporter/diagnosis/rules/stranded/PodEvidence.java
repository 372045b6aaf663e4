package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster says about one pod that does not run.
 *
 * @param holding the Events that still hold, the decisive one first
 * @param container the one that holds the pod up, if one does
 * @param containerMessage what the node says of that container, or empty
 */
record PodEvidence(
        Pod pod, List<StartEvent> holding, @Nullable Container container, String containerMessage) {
    static PodEvidence of(Container culprit) {
        return of(culprit.pod(), culprit, culprit.context());
    }

    static PodEvidence of(Pod pod, @Nullable Container culprit, Context context) {
        return new PodEvidence(
                pod, PodEvents.aboutStarting(pod, culprit, context), culprit, culprit == null ? "" : message(culprit));
    }

    private static String message(Container container) {
        ContainerStatus.Waiting waiting = container.status().waiting();
        // A back-off's message says only how long the kubelet waits.
        if (waiting != null && !waiting.reason().equals(Container.BACK_OFF)) {
            return waiting.message();
        }
        String said = container.exit() == null ? "" : container.exit().message();
        return PullError.isKraftlets(said) && !container.hasFailedPull() ? "" : said;
    }

    /** The step that is reported to fail. Only a provider puts its error in the pod's status. */
    StartEvent.Stage stage() {
        if (!holding.isEmpty()) {
            return holding.get(0).stage();
        }
        return pod.status().reason().isEmpty() ? StartEvent.Stage.CONTAINER : StartEvent.Stage.PROVIDER;
    }

    private String podStatus() {
        return pod.status().quoted();
    }

    List<Event> events() {
        return holding.stream().map(StartEvent::event).toList();
    }

    @Nullable
    StartEvent decisive() {
        return holding.isEmpty() ? null : holding.get(0);
    }

    boolean isSilent() {
        return holding.isEmpty() && podStatus().isEmpty() && containerMessage.isEmpty();
    }

    Verdict citedBy(Verdict verdict) {
        return verdict.citing(events()).sharpenedBy(ApiResource.EVENTS);
    }

    /** Whether the pod waits for a Secret, a ConfigMap or a key that does not exist. */
    boolean lacksData() {
        return (!holding.isEmpty() && holding.get(0).lacksData())
                || StartEvent.lacksData(podStatus())
                || StartEvent.lacksData(containerMessage);
    }

    /** The errors that were reported, the most present first. An Event's begins with its reason. */
    Stream<String> errors() {
        Stream<String> decisive = events().stream().limit(1).map(event -> event.reason() + " " + event.message());
        return Stream.of(Stream.of(containerMessage), decisive, Stream.of(podStatus()))
                .flatMap(errors -> errors)
                .filter(error -> !error.isEmpty());
    }

    boolean says(Pattern words) {
        return errors().anyMatch(error -> words.matcher(error).find());
    }

    /** The first error that is recognised as a pull's. */
    PullError pullError() {
        return Stream.of(
                        Stream.of(containerMessage),
                        holding.stream()
                                .filter(start -> start.isAboutPulling() || start.stage() == StartEvent.Stage.PROVIDER)
                                .map(start -> start.event().message()),
                        Stream.of(podStatus()))
                .flatMap(errors -> errors)
                .map(PullError::of)
                .filter(error -> error != PullError.UNRECOGNIZED)
                .findFirst()
                .orElse(PullError.UNRECOGNIZED);
    }

    /** Each source's words, after a space, with none said twice. */
    String sentences() {
        StringBuilder text = new StringBuilder(Quotes.status(pod));
        StartEvent decisive = decisive();
        if (decisive != null && !podStatus().contains(decisive.event().message()) && !decisive.isRestartBackOff()) {
            text.append(Quotes.first(events()));
        }
        if (pullError().mayBeDenial()) {
            text.append(Quotes.first(events().stream()
                    .skip(1)
                    .filter(event -> event.reason().equals(StartEvent.NO_PULL_SECRET))
                    .toList()));
        }
        if (container != null && text.indexOf(containerMessage) < 0) {
            text.append(Phrases.sentence("Of container " + container.name() + " the node says: " + containerMessage));
        }
        return text.toString();
    }
}
