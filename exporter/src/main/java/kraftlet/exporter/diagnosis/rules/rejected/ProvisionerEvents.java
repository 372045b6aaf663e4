package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Refusal;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;

/** Adds what a claim's provisioner has said, or that it has said nothing. */
public final class ProvisionerEvents implements Refinement {
    /** The volume controller's word that it has handed the claim to a provisioner. */
    private static final String HANDED_OVER = "ExternalProvisioning";

    /** The gRPC codes that a driver gives while an earlier call is still failing. */
    private static final Pattern VAGUE = Pattern.compile("DeadlineExceeded|deadline exceeded|code = Aborted");

    private static final Pattern ABOUT_THE_CLAIM =
            Pattern.compile("code = (InvalidArgument|OutOfRange)|storageclass\\S* \"[^\"]*\" not found|DataSource");

    private final Context context;

    public ProvisionerEvents(Context context) {
        this.context = context;
    }

    @Override
    public Verdict refine(Verdict verdict, Observation.OfPod seen, Fit fit) {
        if (verdict.cause() == Cause.UNKNOWN) {
            return unbound(seen.pod()).stream()
                    .filter(claim -> !failures(context.events(claim.uid())).isEmpty())
                    .findFirst()
                    .map(claim -> explain(verdict, claim))
                    .orElse(verdict);
        }
        if (!(fit instanceof Fit.Blocked blocked && blocked.culprit() instanceof Culprit.ClaimUnusable culprit)) {
            return verdict;
        }
        return unbound(seen.pod()).stream()
                .filter(claim -> claim.name().equals(culprit.claim()))
                .findFirst()
                .map(claim -> explain(verdict, claim))
                .orElse(verdict);
    }

    /** The pod's claims that are not bound, in the order of its volumes. */
    public List<Claim> unbound(Pod pod) {
        List<Claim> unbound = new ArrayList<>();
        for (String name : pod.claims()) {
            Claim claim = context.index().storage().claim(new Key(pod.namespace(), name));
            if (claim != null && claim.state() == Claim.State.UNBOUND) {
                unbound.add(claim);
            }
        }
        return unbound;
    }

    public Verdict explain(Verdict verdict, Claim claim) {
        List<Event> events = context.events(claim.uid());
        List<Event> failures = failures(events);
        Verdict sharpened = verdict.blockedBy(obstacle(claim)).sharpenedBy(ApiResource.EVENTS);
        if (!failures.isEmpty()) {
            boolean byProvisioner =
                    !claim.provisioner().isEmpty() || events.stream().anyMatch(ProvisionerEvents::isHandOver);
            return sharpened
                    .citing(failures)
                    .reworded(words -> new Words(
                            words.detail(),
                            words.explanation() + " " + Quotes.of(failures.get(0)),
                            byProvisioner
                                    ? "Fix what provisioner " + provisioner(claim) + " reports. It retries by itself."
                                    : words.remedy()));
        }
        Event handOver = events.stream()
                .filter(ProvisionerEvents::isHandOver)
                .findFirst()
                .orElse(null);
        if (handOver == null) {
            return sharpened;
        }
        Event begun = events.stream()
                .filter(event -> !event.warning() && !event.from().equals(handOver.from()))
                .findFirst()
                .orElse(null);
        String name = provisioner(claim);
        return sharpened
                .citing(List.of(begun == null ? handOver : begun))
                .reworded(words -> new Words(
                        words.detail(),
                        words.explanation() + " The claim was handed to provisioner " + name
                                + (begun == null
                                        ? ", which has said nothing."
                                        : ", which has begun and has reported neither a volume nor an error."),
                        begun == null
                                ? "Check that provisioner " + name
                                        + " is installed and running, and that the storage class spells its name correctly."
                                : "Read the log of provisioner " + name + ", and check the storage behind it."));
    }

    /** The Warnings that still hold, the most telling first. The volume controller's own end when it hands the claim over. */
    private static List<Event> failures(List<Event> newestFirst) {
        List<Event> failures = new ArrayList<>();
        Set<String> movedOn = new HashSet<>();
        for (Event event : newestFirst) {
            if (isHandOver(event)) {
                movedOn.add(event.from());
            } else if (event.warning() && !movedOn.contains(event.from())) {
                failures.add(event);
            }
        }
        failures.sort(
                Comparator.comparing(event -> VAGUE.matcher(event.message()).find()));
        return failures;
    }

    private static boolean isHandOver(Event event) {
        return event.reason().equals(HANDED_OVER);
    }

    private String provisioner(Claim claim) {
        StorageClass storageClass = context.index().storage().classOf(claim);
        if (!claim.provisioner().isEmpty()) {
            return claim.provisioner();
        }
        return storageClass != null
                ? storageClass.provisioner()
                : "of class " + claim.wanted().className();
    }

    /** A claim that has reached a provisioner waits for the driver, unless the error is about what the claim asks for. */
    public Obstacle obstacle(Claim claim) {
        List<Event> events = context.events(claim.uid());
        Optional<Obstacle> said = failures(events).stream()
                .findFirst()
                .flatMap(failure -> Refusal.in(failure.message())
                        .map(Refusal::obstacle)
                        .or(() -> ABOUT_THE_CLAIM.matcher(failure.message()).find()
                                ? Optional.of(Obstacle.DEMAND)
                                : Optional.empty()));
        StorageClass storageClass = context.index().storage().classOf(claim);
        boolean handedOver = !claim.provisioner().isEmpty()
                || !claim.selectedNode().isEmpty()
                || (storageClass != null && storageClass.provisions())
                || events.stream().anyMatch(ProvisionerEvents::isHandOver);
        return said.orElse(handedOver ? Obstacle.DRIVER : Obstacle.DEMAND);
    }
}
