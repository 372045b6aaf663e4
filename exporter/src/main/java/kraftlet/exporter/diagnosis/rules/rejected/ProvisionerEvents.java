package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Refusals;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;

/** Adds what a claim's provisioner has said, or that it has said nothing. */
public record ProvisionerEvents(Context context) {
    /** The gRPC codes that a driver gives while an earlier call is still failing. */
    private static final Pattern VAGUE = Pattern.compile("DeadlineExceeded|deadline exceeded|code = Aborted");

    private static final Pattern ABOUT_THE_CLAIM =
            Pattern.compile("code = (InvalidArgument|OutOfRange)|storageclass\\S* \"[^\"]*\" not found|DataSource");

    /** The pod's claims that are not bound, in the order of its volumes. */
    public Stream<Claim> unbound(Pod pod) {
        return pod.claims().stream()
                .map(name -> context.index().storage().claim(new Key(pod.namespace(), name)))
                .filter(claim -> claim != null && claim.state() == Claim.State.UNBOUND);
    }

    boolean hasFailed(Claim claim) {
        return !failures(context.events(claim.uid())).isEmpty();
    }

    /** Of the first such claim, if there is one. */
    Verdict explain(Verdict verdict, Pod pod, Predicate<Claim> test) {
        return unbound(pod)
                .filter(test)
                .findFirst()
                .map(claim -> explain(verdict, claim))
                .orElse(verdict);
    }

    public Verdict explain(Verdict plain, Claim claim) {
        List<Event> events = context.events(claim.uid());
        List<Event> failures = failures(events);
        Event handOver = events.stream()
                .filter(ProvisionerEvents::isHandOver)
                .findFirst()
                .orElse(null);
        StorageClass storageClass = context.index().storage().classOf(claim);
        boolean handedOver = !claim.provisioner().isEmpty() || handOver != null;
        boolean reachesADriver =
                handedOver || !claim.selectedNode().isEmpty() || (storageClass != null && storageClass.provisions());
        Verdict verdict = plain.blockedBy(obstacle(failures).orElse(reachesADriver ? Obstacle.DRIVER : Obstacle.DEMAND))
                .sharpenedBy(ApiResource.EVENTS);
        String ofClass = storageClass != null
                ? storageClass.provisioner()
                : "of class " + claim.wanted().className();
        String named = "provisioner " + (claim.provisioner().isEmpty() ? ofClass : claim.provisioner());
        if (!failures.isEmpty()) {
            return (handedOver ? verdict.advising("Fix what " + named + " reports. It retries by itself.") : verdict)
                    .quoting(failures);
        }
        if (handOver == null) {
            return verdict;
        }
        String lead = "The claim was handed to " + named + ", which has ";
        return events.stream()
                .filter(event -> !event.warning() && !event.from().equals(handOver.from()))
                .findFirst()
                .map(begun -> verdict.citing(List.of(begun))
                        .adding(() -> lead + "begun and has reported neither a volume nor an error.")
                        .advising("Read the log of " + named + ", and check the storage behind it."))
                .orElseGet(() -> verdict.citing(List.of(handOver))
                        .adding(() -> lead + "said nothing.")
                        .advising("Check that " + named
                                + " is installed and running, and that the storage class spells its name correctly."));
    }

    /** An error about what the claim asks for is not the driver's. */
    private static Optional<Obstacle> obstacle(List<Event> failures) {
        String error = failures.isEmpty() ? "" : failures.get(0).message();
        return Refusals.in(error)
                .map(Hint::obstacle)
                .or(() -> ABOUT_THE_CLAIM.matcher(error).find() ? Optional.of(Obstacle.DEMAND) : Optional.empty());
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

    /** The volume controller's word that it has handed the claim to a provisioner. */
    private static boolean isHandOver(Event event) {
        return event.reason().equals("ExternalProvisioning");
    }
}
