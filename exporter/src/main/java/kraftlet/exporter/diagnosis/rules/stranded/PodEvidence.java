package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Containers;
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
 * @param podStatus the pod's status.reason and status.message, or empty
 * @param containerMessage what the node says of the container that holds it up, or empty
 */
record PodEvidence(List<StartEvent> holding, String podStatus, String container, String containerMessage) {
    static PodEvidence of(Pod pod, @Nullable ContainerStatus culprit, Context context) {
        ContainerStatus.Waiting waiting = culprit == null ? null : culprit.waiting();
        ContainerStatus.Terminated exit = culprit == null ? null : culprit.latestExit();
        // A back-off's message says only how long the kubelet waits.
        String said = waiting != null && !waiting.reason().equals(Containers.BACK_OFF)
                ? waiting.message()
                : exit == null ? "" : exit.message();
        boolean ownOutput = culprit != null
                && exit != null
                && said.equals(exit.message())
                && PullError.isKraftlets(said)
                && !Containers.hasFailedPull(culprit, pod, context);
        return new PodEvidence(
                PodEvents.aboutStarting(pod, culprit, context),
                pod.status().quoted(),
                culprit == null ? "" : culprit.name(),
                ownOutput ? "" : said);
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

    /** The errors that were reported, the most present first. An Event's begins with its reason. */
    List<String> errors() {
        StartEvent decisive = decisive();
        return Stream.of(
                        containerMessage,
                        decisive == null
                                ? ""
                                : decisive.event().reason() + " "
                                        + decisive.event().message(),
                        podStatus)
                .filter(error -> !error.isEmpty())
                .toList();
    }

    /** The first error that is recognised as a pull's. */
    PullError pullError() {
        return Stream.of(
                        Stream.of(containerMessage),
                        holding.stream()
                                .filter(start -> start.isAboutPulling() || start.stage() == StartEvent.Stage.PROVIDER)
                                .map(start -> start.event().message()),
                        Stream.of(podStatus))
                .flatMap(errors -> errors)
                .map(PullError::of)
                .filter(error -> error != PullError.UNRECOGNIZED)
                .findFirst()
                .orElse(PullError.UNRECOGNIZED);
    }

    /** Each source's words, after a space, with none said twice. */
    String sentences() {
        StringBuilder text = new StringBuilder();
        StartEvent decisive = decisive();
        if (!podStatus.isEmpty()) {
            text.append(Phrases.sentence("Its status says " + podStatus));
        }
        if (decisive != null && !podStatus.contains(decisive.event().message()) && !decisive.isRestartBackOff()) {
            text.append(Quotes.first(events()));
        }
        if (pullError() == PullError.DENIED || pullError() == PullError.NOT_FOUND_OR_DENIED) {
            text.append(Quotes.first(events().stream()
                    .skip(1)
                    .filter(event -> event.reason().equals(StartEvent.NO_PULL_SECRET))
                    .toList()));
        }
        if (text.indexOf(containerMessage) < 0) {
            text.append(Phrases.sentence("Of container " + container + " the node says: " + containerMessage));
        }
        return text.toString();
    }
}
