package kraftlet.exporter.diagnosis.rules;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Autoscaler;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.StepResult;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** A rule's answer: a cause, an obstacle and the evidence. Each change gives a new verdict, and words are made only when shown. */
public final class Verdict {
    /** How far the state alone shows that something is wrong. */
    public enum Certainty {
        /** Every healthy start passes through it, and it says nothing more. */
        PASSING,
        /** It reports a failure, which may yet pass. */
        FAILING,
        /** No healthy start or stop passes through it. */
        CERTAIN
    }

    private final Cause cause;
    private final String container;
    private Obstacle obstacle;
    private Supplier<Words> wording;
    private Certainty certainty = Certainty.FAILING;
    private List<StepResult> steps = List.of();
    private List<Event> evidence = List.of();
    private List<Pod> pods = List.of();
    private @Nullable Autoscaler autoscaler;
    private @Nullable ObjectRef causedBy;
    private @Nullable Instant began;
    private int missing;
    private List<ApiResource> sources = List.of();

    private Verdict(Cause cause, Obstacle obstacle, String container, Supplier<Words> wording) {
        this.cause = cause;
        this.obstacle = obstacle;
        this.container = container;
        this.wording = wording;
    }

    public static Verdict of(Cause cause, Obstacle obstacle, String container, Supplier<Words> wording) {
        return new Verdict(cause, obstacle, container, new Once(wording));
    }

    public static Verdict of(Cause cause, Obstacle obstacle, Supplier<Words> wording) {
        return of(cause, obstacle, "", wording);
    }

    private Verdict with(Consumer<Verdict> change) {
        Verdict copy = new Verdict(cause, obstacle, container, wording);
        copy.certainty = certainty;
        copy.steps = steps;
        copy.evidence = evidence;
        copy.pods = pods;
        copy.autoscaler = autoscaler;
        copy.causedBy = causedBy;
        copy.began = began;
        copy.missing = missing;
        copy.sources = sources;
        change.accept(copy);
        return copy;
    }

    public Verdict withSteps(List<StepResult> results) {
        return with(copy -> copy.steps = results);
    }

    public Verdict blockedBy(Obstacle type) {
        return with(copy -> copy.obstacle = type);
    }

    /** Sets the evidence, the decisive Event first. It is remembered while the pod and its state stay the same. */
    public Verdict citing(List<Event> events) {
        return with(copy -> copy.evidence = events);
    }

    /** For a verdict on a whole controller: the pods that failed, and how many were never made. */
    public Verdict about(List<Pod> failed, int unmade) {
        return with(copy -> {
            copy.pods = failed;
            copy.missing = unmade;
        });
    }

    public Verdict withAutoscaler(@Nullable Autoscaler said) {
        return with(copy -> copy.autoscaler = said);
    }

    public Verdict causedBy(@Nullable ObjectRef culprit) {
        return with(copy -> copy.causedBy = culprit);
    }

    public Verdict reworded(UnaryOperator<Words> change) {
        Supplier<Words> before = wording;
        return with(copy -> copy.wording = new Once(() -> change.apply(before.get())));
    }

    /** Adds to the explanation. An empty sentence adds nothing. */
    public Verdict adding(Supplier<String> sentence) {
        return reworded(words -> Phrases.plus(words, sentence.get()));
    }

    /** With these words for good, so that it no longer keeps alive the snapshot that it was made from. */
    public Verdict detached(Words words) {
        return with(copy -> copy.wording = () -> words);
    }

    /** Says when the objects show that this began, where that is not when the stage did. */
    public Verdict began(Instant start) {
        return with(copy -> copy.began = start);
    }

    public Verdict certain() {
        return with(copy -> copy.certainty = Certainty.CERTAIN);
    }

    public Verdict passingIf(boolean passing) {
        return passing ? with(copy -> copy.certainty = Certainty.PASSING) : this;
    }

    /** Adds sources that could say more. The finding gets a note for each that cannot be seen. */
    public Verdict sharpenedBy(ApiResource... more) {
        return with(copy -> copy.sources =
                Stream.concat(sources.stream(), Stream.of(more)).distinct().toList());
    }

    public Cause cause() {
        return cause;
    }

    public Obstacle obstacle() {
        return obstacle;
    }

    /** The container that the obstacle concerns, or empty. */
    public String container() {
        return container;
    }

    public Words words() {
        return wording.get();
    }

    public Certainty certainty() {
        return certainty;
    }

    public List<StepResult> steps() {
        return steps;
    }

    public List<Event> evidence() {
        return evidence;
    }

    public List<Pod> pods() {
        return pods;
    }

    public int missing() {
        return missing;
    }

    public @Nullable Autoscaler autoscaler() {
        return autoscaler;
    }

    public @Nullable ObjectRef causedBy() {
        return causedBy;
    }

    public Instant beganOr(Instant otherwise) {
        return began == null ? otherwise : began;
    }

    public List<ApiResource> sources() {
        return sources;
    }

    private static final class Once implements Supplier<Words> {
        private final Supplier<Words> source;
        private @Nullable Words words;

        Once(Supplier<Words> source) {
            this.source = source;
        }

        @Override
        public Words get() {
            if (words == null) {
                words = source.get();
            }
            return words;
        }
    }
}
