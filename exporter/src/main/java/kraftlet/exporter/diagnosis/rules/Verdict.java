package kraftlet.exporter.diagnosis.rules;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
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
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** A rule's answer: a cause, an obstacle and the evidence. Each change gives a new verdict, and words are made only when shown. */
public final class Verdict implements Cloneable {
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
    private Obstacle obstacle;
    private Lazy<Words> wording;
    private String container = "";
    private Certainty certainty = Certainty.FAILING;
    private List<StepResult> steps = List.of();
    private List<Event> evidence = List.of();
    private List<Pod> pods = List.of();
    private @Nullable Autoscaler autoscaler;
    private @Nullable ObjectRef causedBy;
    private @Nullable Instant began;
    private int missing;
    private List<ApiResource> sources = List.of();

    private Verdict(Cause cause, Obstacle obstacle, Supplier<Words> wording) {
        this.cause = cause;
        this.obstacle = obstacle;
        this.wording = new Lazy<>(wording);
    }

    public static Verdict of(Cause cause, Obstacle obstacle, Supplier<Words> wording) {
        return new Verdict(cause, obstacle, wording);
    }

    public static Verdict of(Cause cause, Hint hint, String detail, Supplier<String> explanation) {
        return of(cause, hint.obstacle(), () -> new Words(detail, explanation.get(), hint.remedy()));
    }

    private Verdict with(Consumer<Verdict> change) {
        try {
            Verdict copy = (Verdict) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Names the container that the obstacle concerns. */
    public Verdict in(String name) {
        return with(copy -> copy.container = name);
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
        Lazy<Words> before = wording;
        return with(copy -> copy.wording = new Lazy<>(() -> change.apply(before.get())));
    }

    /** Adds to the explanation. An empty sentence adds nothing. */
    public Verdict adding(Supplier<String> sentence) {
        return reworded(words -> Phrases.plus(words, sentence.get()));
    }

    /** Cites the Events, and quotes the first of them. */
    public Verdict quoting(List<Event> events) {
        return events.isEmpty() ? this : citing(events).adding(() -> Quotes.first(events));
    }

    /** Replaces the remedy. */
    public Verdict advising(String remedy) {
        return advising(words -> remedy);
    }

    public Verdict advising(Function<Words, String> remedy) {
        return reworded(words -> new Words(words.detail(), words.explanation(), remedy.apply(words)));
    }

    /** Replaces the obstacle and the remedy. */
    public Verdict following(Hint hint) {
        return blockedBy(hint.obstacle()).advising(hint.remedy());
    }

    /** With these words for good, so that it no longer keeps alive the snapshot that it was made from. */
    public Verdict detached(Words words) {
        return with(copy -> copy.wording = new Lazy<>(() -> words));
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
}
