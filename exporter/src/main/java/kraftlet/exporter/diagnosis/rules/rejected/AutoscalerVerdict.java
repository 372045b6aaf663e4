package kraftlet.exporter.diagnosis.rules.rejected;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Autoscaler;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/** Adds what a node autoscaler has said. It never changes the cause, since Events come and go. */
public record AutoscalerVerdict(Context context) {
    /** Where an autoscaler has a node group for the pod, these no longer say that the pod asks for the wrong thing. */
    static final Set<Cause> NO_SUCH_NODE = Set.of(Cause.NO_MATCHING_NODE, Cause.EXCEEDS_NODE_SIZE);

    /** cluster-autoscaler and Karpenter both give a new node this long to register. */
    private static final Duration PROVISION_TIME = Duration.ofMinutes(15);

    /** A pod can lose one new node to other pods, or two. */
    private static final int NODES_IN_VAIN = 3;

    private record Word(Event event, Autoscaler says, Instant first, Instant last) {
        boolean promises() {
            return says == Autoscaler.SCALING;
        }
    }

    public Verdict explain(Verdict verdict, Pod pod) {
        List<Word> words = newestFirst(pod);
        if (words.isEmpty()) {
            return verdict;
        }
        Word newest = words.get(0);
        if (newest.says == Autoscaler.REFUSED) {
            return refused(verdict, newest.event);
        }
        // Back-off is the newest word after a failure, and only the failure's own Event gives the error.
        return words.stream()
                .filter(word -> word.says == Autoscaler.FAILED)
                .min(Comparator.comparing(word -> !word.event.warning()))
                .filter(failure -> newest.says == Autoscaler.FAILED || repeatsAFailedTry(newest, failure))
                .map(failure -> failed(verdict, failure.event, words))
                .orElseGet(() -> promised(
                        verdict, words.stream().takeWhile(Word::promises).toList()));
    }

    /** The very scale-up that has failed more than once is being tried again. */
    private static boolean repeatsAFailedTry(Word trigger, Word failure) {
        return failure.event.count() > 1 && trigger.first.isBefore(failure.first.plusSeconds(1));
    }

    private List<Word> newestFirst(Pod pod) {
        List<Word> words = new ArrayList<>();
        for (Event event : context.events(pod.eventUid())) {
            Autoscaler says = ScaleUp.of(event, pod);
            if (says != null) {
                Instant last = requireNonNullElse(event.lastSeen(), context.now());
                words.add(new Word(event, says, requireNonNullElse(event.firstSeen(), last), last));
            }
        }
        // Within one second, a failure or a refusal comes after the try.
        words.sort(Comparator.comparing(Word::last).reversed().thenComparing(Word::promises));
        return words;
    }

    private static Verdict refused(Verdict verdict, Event event) {
        String raise = "Raise the limit that the autoscaler names";
        boolean unmatched = verdict.cause() == Cause.NO_MATCHING_NODE;
        boolean limited = ScaleUp.namesALimit(event);
        boolean hasGroup = unmatched && ScaleUp.namesOnlyABudget(event);
        String first = limited ? raise : "Give the autoscaler a node group that suits the pod";
        return said(hasGroup ? noSuchNodeYet(verdict) : verdict, Autoscaler.REFUSED, List.of(event))
                .adding(() -> "The autoscaler will add no node for it." + Quotes.of(event))
                .advising(words -> {
                    if (unmatched && limited) {
                        return hasGroup
                                ? raise + "."
                                : raise
                                        + ", if it is on the node group that the pod selects. If it is not, no group offers "
                                        + words.detail() + ".";
                    }
                    return verdict.cause() == Cause.INSUFFICIENT_CAPACITY
                            ? first + ", or free " + words.detail() + " on a suitable node."
                            : "If it takes a new node: " + first.toLowerCase(Locale.ROOT) + ". Otherwise: "
                                    + words.remedy();
                });
    }

    private static Verdict failed(Verdict verdict, Event failure, List<Word> words) {
        List<Event> events = Stream.of(failure, words.get(0).event).distinct().toList();
        // An autoscaler passes over a group that is in back-off before it tries the pod on it.
        boolean tried = failure.warning() || words.stream().anyMatch(Word::promises);
        if (!tried && NO_SUCH_NODE.contains(verdict.cause())) {
            return verdict.withAutoscaler(Autoscaler.FAILED)
                    .quoting(events)
                    .advising(said ->
                            "If the node group that is in back-off would suit the pod, fix what its scale-up failed on. Otherwise: "
                                    + said.remedy());
        }
        return said(tried ? withNodeGroup(verdict) : verdict, Autoscaler.FAILED, events)
                .adding(() -> "The autoscaler tried to add a node for it, and failed." + Quotes.of(failure))
                .advising(
                        "Fix what the scale-up failed on, or let the pod use another zone, machine type or node group.");
    }

    private Verdict promised(Verdict verdict, List<Word> promises) {
        List<Event> events = promises.stream().map(Word::event).toList();
        if (events.stream().map(Event::message).distinct().count() >= NODES_IN_VAIN) {
            return said(withNodeGroup(verdict), Autoscaler.FAILED, events.subList(0, NODES_IN_VAIN))
                    .adding(() -> "The autoscaler has named one new node after another for it, and none has come."
                            + Quotes.first(events))
                    .advising(
                            "Read the autoscaler's log for why its machines do not start, or do not join the cluster.");
        }
        Verdict scaling = said(withNodeGroup(verdict), Autoscaler.SCALING, events.subList(0, 1));
        Instant first = promises.stream().map(Word::first).reduce(Instant.MAX, Times::earlier);
        if (!context.moment().hasPassed(first.plus(PROVISION_TIME))) {
            return scaling.adding(() -> "A node is on its way." + Quotes.first(events))
                    .advising(
                            "Wait for the new node. If it has not joined within 15 minutes, read the autoscaler's log.");
        }
        return scaling.adding(() -> "The autoscaler asked for a node over 15 minutes ago, and none has taken the pod."
                        + Quotes.first(events))
                .advising(words ->
                        "Read the autoscaler's log, and check whether the new machine started and joined the cluster."
                                + (NO_SUCH_NODE.contains(verdict.cause()) ? "" : " Otherwise: " + words.remedy()));
    }

    /** A provisioner's error is nearer to the cause than what the autoscaler makes of it, and so stays first. */
    private static Verdict said(Verdict verdict, Autoscaler says, List<Event> events) {
        return verdict.withAutoscaler(says)
                .citing(Stream.concat(verdict.evidence().stream(), events.stream())
                        .toList());
    }

    /** An autoscaler that has tried knows a kind of node that suits the pod, so the pod does not ask for the wrong thing. */
    private static Verdict withNodeGroup(Verdict verdict) {
        return (verdict.cause() == Cause.NO_MATCHING_NODE ? noSuchNodeYet(verdict) : verdict)
                .blockedBy(Obstacle.CAPACITY);
    }

    private static Verdict noSuchNodeYet(Verdict verdict) {
        return verdict.reworded(words -> new Words(
                words.detail(),
                "No node that is there now satisfies the pod's node selection (" + words.detail() + ").",
                words.remedy()));
    }
}
