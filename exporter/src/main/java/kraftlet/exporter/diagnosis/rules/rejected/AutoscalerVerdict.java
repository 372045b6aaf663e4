package kraftlet.exporter.diagnosis.rules.rejected;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Autoscaler;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Fit;

/** Adds what a node autoscaler has said. It never changes the cause, since Events come and go. */
public final class AutoscalerVerdict implements Refinement {
    /** cluster-autoscaler and Karpenter both give a new node this long to register. */
    private static final Duration PROVISION_TIME = Duration.ofMinutes(15);

    /** Where an autoscaler has a node group for the pod, these no longer say that the pod asks for the wrong thing. */
    private static final Set<Cause> NO_SUCH_NODE = EnumSet.of(Cause.NO_MATCHING_NODE, Cause.EXCEEDS_NODE_SIZE);

    /** A pod can lose one new node to other pods, or two. */
    private static final int NODES_IN_VAIN = 3;

    private record Word(Event event, Autoscaler says, Instant first, Instant last) {}

    private final Context context;

    public AutoscalerVerdict(Context context) {
        this.context = context;
    }

    @Override
    public Verdict refine(Verdict verdict, Observation.OfPod seen, Fit fit) {
        return explain(verdict, seen.pod());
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
        Word failure = words.stream()
                .filter(word -> word.says == Autoscaler.FAILED)
                .min(Comparator.comparing(word -> !word.event.warning()))
                .orElse(null);
        if (failure != null && (newest.says == Autoscaler.FAILED || repeatsAFailedTry(newest, failure))) {
            // An autoscaler passes over a group that is in back-off before it tries the pod on it.
            boolean tried = failure.event.warning() || words.stream().anyMatch(word -> word.says == Autoscaler.SCALING);
            List<Event> events =
                    Stream.of(failure.event, newest.event).distinct().toList();
            return tried || !NO_SUCH_NODE.contains(verdict.cause())
                    ? failed(verdict, events, tried)
                    : Quotes.citing(verdict.withAutoscaler(Autoscaler.FAILED), events)
                            .reworded(said -> new Words(
                                    said.detail(),
                                    said.explanation(),
                                    "If the node group that is in back-off would suit the pod, fix what its scale-up failed on. Otherwise: "
                                            + said.remedy()));
        }
        Instant promised = words.stream()
                .takeWhile(word -> word.says == Autoscaler.SCALING)
                .map(Word::first)
                .reduce(newest.first, Times::earlier);
        List<Event> nominations = words.stream()
                .takeWhile(word -> word.says == Autoscaler.SCALING)
                .map(Word::event)
                .toList();
        if (nominations.stream().map(Event::message).distinct().count() >= NODES_IN_VAIN) {
            return withNodeGroup(
                    said(verdict, Autoscaler.FAILED, nominations.subList(0, NODES_IN_VAIN)),
                    true,
                    "The autoscaler has named one new node after another for it, and none has come. "
                            + Quotes.of(newest.event),
                    unused ->
                            "Read the autoscaler's log for why its machines do not start, or do not join the cluster.");
        }
        return scaling(verdict, newest.event, promised.plus(PROVISION_TIME));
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
                Instant last = Objects.requireNonNullElse(event.lastSeen(), context.now());
                words.add(new Word(event, says, Objects.requireNonNullElse(event.firstSeen(), last), last));
            }
        }
        // Within one second, a failure or a refusal comes after the try.
        words.sort(Comparator.comparing(Word::last).reversed().thenComparing(word -> word.says == Autoscaler.SCALING));
        return words;
    }

    private static Verdict refused(Verdict verdict, Event event) {
        Verdict refused = said(verdict, Autoscaler.REFUSED, List.of(event));
        String sentence = "The autoscaler will add no node for it. " + Quotes.of(event);
        String raise = "Raise the limit that the autoscaler names";
        if (verdict.cause() == Cause.NO_MATCHING_NODE && ScaleUp.namesOnlyABudget(event)) {
            return refused.reworded(
                    words -> new Words(words.detail(), noSuchNode(words) + " " + sentence, raise + "."));
        }
        if (verdict.cause() == Cause.NO_MATCHING_NODE && ScaleUp.namesALimit(event)) {
            return refused.reworded(words -> new Words(
                    words.detail(),
                    words.explanation() + " " + sentence,
                    raise + ", if it is on the node group that the pod selects. If it is not, no group offers "
                            + words.detail() + "."));
        }
        String first = ScaleUp.namesALimit(event) ? raise : "Give the autoscaler a node group that suits the pod";
        return refused.reworded(words -> new Words(
                words.detail(),
                words.explanation() + " " + sentence,
                verdict.cause() == Cause.INSUFFICIENT_CAPACITY
                        ? first + ", or free " + words.detail() + " on a suitable node."
                        : "If it takes a new node: " + first.toLowerCase(Locale.ROOT) + ". Otherwise: "
                                + words.remedy()));
    }

    /** A provisioner's error is nearer to the cause than what the autoscaler makes of it, and so stays first. */
    private static Verdict said(Verdict verdict, Autoscaler says, List<Event> events) {
        return verdict.withAutoscaler(says)
                .citing(Stream.concat(verdict.evidence().stream(), events.stream())
                        .toList());
    }

    private static Verdict failed(Verdict verdict, List<Event> events, boolean tried) {
        return withNodeGroup(
                said(verdict, Autoscaler.FAILED, events),
                tried,
                "The autoscaler tried to add a node for it, and failed. " + Quotes.of(events.get(0)),
                words ->
                        "Fix what the scale-up failed on, or let the pod use another zone, machine type or node group.");
    }

    private Verdict scaling(Verdict verdict, Event event, Instant due) {
        Verdict scaling = said(verdict, Autoscaler.SCALING, List.of(event));
        if (!context.moment().hasPassed(due)) {
            return withNodeGroup(
                    scaling,
                    true,
                    "A node is on its way. " + Quotes.of(event),
                    words ->
                            "Wait for the new node. If it has not joined within 15 minutes, read the autoscaler's log.");
        }
        return withNodeGroup(
                scaling,
                true,
                "The autoscaler asked for a node over 15 minutes ago, and none has taken the pod. " + Quotes.of(event),
                words -> "Read the autoscaler's log, and check whether the new machine started and joined the cluster."
                        + (NO_SUCH_NODE.contains(verdict.cause()) ? "" : " Otherwise: " + words.remedy()));
    }

    /** An autoscaler that has tried knows a kind of node that suits the pod, so the pod does not ask for the wrong thing. */
    private static Verdict withNodeGroup(
            Verdict verdict, boolean tried, String sentence, Function<Words, String> remedy) {
        return (tried ? verdict.blockedBy(Obstacle.CAPACITY) : verdict)
                .reworded(words -> new Words(
                        words.detail(),
                        (verdict.cause() == Cause.NO_MATCHING_NODE ? noSuchNode(words) : words.explanation()) + " "
                                + sentence,
                        remedy.apply(words)));
    }

    private static String noSuchNode(Words words) {
        return "No node that is there now satisfies the pod's node selection (" + words.detail() + ").";
    }
}
