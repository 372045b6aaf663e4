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
import kraftlet.exporter.report.Autoscaler;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.StepResult;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** A rule's answer. Each change gives a new verdict, and the words are made only for a finding that shows them. */
public final class Verdict {
    private final Cause cause;
    private Supplier<Words> wording;
    private Fault fault;
    private List<StepResult> steps = List.of();
    private List<Event> evidence = List.of();
    private @Nullable Autoscaler autoscaler;
    private @Nullable ObjectRef causedBy;
    private @Nullable Instant since;
    private boolean atOnce;
    private List<ApiResource> sources = List.of();

    private Verdict(Cause cause, Supplier<Words> wording) {
        this.cause = cause;
        this.fault = cause.usualFault();
        this.wording = wording;
    }

    /** With the cause's usual fault. */
    public static Verdict of(Cause cause, Supplier<Words> wording) {
        return new Verdict(cause, new Once(wording));
    }

    private Verdict with(Consumer<Verdict> change) {
        Verdict copy = new Verdict(cause, wording);
        copy.fault = fault;
        copy.steps = steps;
        copy.evidence = evidence;
        copy.autoscaler = autoscaler;
        copy.causedBy = causedBy;
        copy.since = since;
        copy.atOnce = atOnce;
        copy.sources = sources;
        change.accept(copy);
        return copy;
    }

    public Verdict withSteps(List<StepResult> results) {
        return with(copy -> copy.steps = results);
    }

    public Verdict withFault(Fault whose) {
        return with(copy -> copy.fault = whose);
    }

    /** Sets the evidence, the decisive Event first. It is remembered while the pod and its state stay the same. */
    public Verdict citing(List<Event> events) {
        return with(copy -> copy.evidence = events);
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

    /** Counts from this time, and not from the candidate's. */
    public Verdict since(Instant start) {
        return with(copy -> copy.since = start);
    }

    /** Shows without the grace, because no healthy start or stop passes through this state. */
    public Verdict atOnce() {
        return with(copy -> copy.atOnce = true);
    }

    /** Adds sources that could say more. The finding gets a note for each that cannot be seen. */
    public Verdict sharpenedBy(ApiResource... more) {
        return with(copy -> copy.sources =
                Stream.concat(sources.stream(), Stream.of(more)).distinct().toList());
    }

    public Cause cause() {
        return cause;
    }

    public Fault fault() {
        return fault;
    }

    public Words words() {
        return wording.get();
    }

    public List<StepResult> steps() {
        return steps;
    }

    public List<Event> evidence() {
        return evidence;
    }

    public @Nullable Autoscaler autoscaler() {
        return autoscaler;
    }

    public @Nullable ObjectRef causedBy() {
        return causedBy;
    }

    public Instant sinceOr(Instant otherwise) {
        return since == null ? otherwise : since;
    }

    public boolean showsAtOnce() {
        return atOnce;
    }

    public List<ApiResource> sources() {
        return sources;
    }

    /** Drops the supplier once it has been called, so that a remembered verdict does not keep a whole cluster alive. */
    private static final class Once implements Supplier<Words> {
        private Supplier<Words> source;
        private boolean made;

        Once(Supplier<Words> source) {
            this.source = source;
        }

        @Override
        public Words get() {
            Words words = source.get();
            if (!made) {
                source = () -> words;
                made = true;
            }
            return words;
        }
    }
}
