package kraftlet.exporter.diagnosis.rules.stranded;

import static kraftlet.exporter.diagnosis.rules.stranded.Replaced.LONGEST_RETRY;
import static kraftlet.exporter.diagnosis.rules.stranded.Replaced.created;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodStatus;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.Uid;

/** A kubelet, virtual or not, refuses a workload's pods as they come, and none has since started in their place. */
record RefusedByNode(Context context) implements Rule<Replaced> {
    /** Failed pods are left lying for weeks. Ones this far apart are taken for separate episodes. */
    private static final Duration EPISODE_GAP = Duration.ofHours(6);

    /** Reasons for ending a pod that had been admitted. Evicted and NodeShutdown serve for a refusal too. */
    private static final Pattern ENDED_LATER =
            Pattern.compile("|Evicted|Terminated|(Node)?Shutdown|NodeLost|Preempting|DeadlineExceeded|NotFound");

    private static final Pattern REFUSED = Pattern.compile("was rejected|node had condition");

    /** These controllers delete a failed pod to make the next, and count their tries in such an Event. */
    private static final Set<String> REPLACING = Set.of("RecreatingFailedPod", "FailedDaemonPod", "SuccessfulDelete");

    @Override
    public Optional<Verdict> apply(Replaced replaced) {
        Instant lastRun = replaced.pods().stream()
                .filter(this::hasStarted)
                .map(Replaced::created)
                .findFirst()
                .orElse(Instant.MIN);
        List<Pod> refused = new ArrayList<>();
        Instant first = Instant.MIN;
        for (Pod pod : replaced.pods()) {
            // A kubelet that restarts admits its pods anew, and may refuse one that has run.
            if (wasRefused(pod)
                    && created(pod).isAfter(lastRun)
                    && created(pod).plus(EPISODE_GAP).isAfter(first)) {
                refused.add(pod);
                first = created(pod);
            }
        }
        if (refused.isEmpty() || !replaced.isWanted() || !goesOn(refused.get(0), first, replaced)) {
            return Optional.empty();
        }
        Pod newest = refused.get(0);
        PodStatus status = newest.status();
        PodEvidence said = PodEvidence.of(newest, null, context);
        String deed = "refused " + Text.count(refused.size(), "pod");
        Verdict verdict = Replaced.rejected(refused, deed, status.reason(), status.message(), said::sentences);
        return Optional.of(verdict.citing(said.events()).began(firstReplaced(newest, first)));
    }

    private static boolean wasRefused(Pod pod) {
        PodStatus status = pod.status();
        return pod.phase() == Pod.Phase.FAILED
                && pod.isBound()
                && (REFUSED.matcher(status.message()).find()
                        || (!ENDED_LATER.matcher(status.reason()).matches()
                                && status.condition("DisruptionTarget") == null));
    }

    private boolean hasStarted(Pod pod) {
        return pod.phase() == Pod.Phase.RUNNING
                || pod.phase() == Pod.Phase.SUCCEEDED
                || context.containers(pod)
                        .anyMatch(one -> one.exit() != null && one.exit().started() != null && !one.hasFailedPull());
    }

    /** The controller counts how often it has deleted this very pod, or a DaemonSet's on this very node. */
    private Instant firstReplaced(Pod pod, Instant firstSeen) {
        String name = pod.isDaemon() ? pod.nodeName() : pod.name();
        return context.events(pod.owner() == null ? Uid.NONE : pod.owner().uid()).stream()
                .filter(event -> REPLACING.contains(event.reason())
                        && event.lastSeen() != null
                        && event.lastSeen().plus(LONGEST_RETRY).isAfter(firstSeen)
                        && List.of(event.message().split("[\\s/,\"]", -1)).contains(name))
                .map(Event::firstSeen)
                .filter(Objects::nonNull)
                .reduce(firstSeen, Times::earlier);
    }

    /** Tells a refusal that goes on from the remains of one that has ended. */
    private boolean goesOn(Pod newest, Instant first, Replaced replaced) {
        List<Pod> live = replaced.pods().stream()
                .filter(pod -> !pod.isFinished() && pod.deletion() == null)
                .toList();
        List<Pod> successors = live.stream()
                .filter(pod -> !created(pod).isBefore(created(newest)))
                .toList();
        // A successor that has lasted the grace was not refused, and has a finding of its own if it does not run.
        if (successors.stream()
                .anyMatch(
                        pod -> context.hasLasted(created(pod), context.moment().grace()))) {
            return false;
        }
        long running = live.stream()
                .filter(pod -> pod.phase() == Pod.Phase.RUNNING && Objects.equals(pod.owner(), newest.owner()))
                .count();
        Optional<Boolean> wanted = replaced.controllerOf(newest).map(controller -> running < controller.desired());
        boolean recent = replaced.isRecent(created(newest));
        boolean repeated = first.isBefore(created(newest));
        if (successors.isEmpty() && wanted.isPresent()) {
            // One old pod may have run until its kubelet restarted a moment ago, and be about to be replaced.
            return wanted.get() && (recent || repeated || wasRefusedOnArrival(newest));
        }
        return wanted.orElse(true)
                && recent
                && (repeated || !replaced.seen().place().isEmpty());
    }

    private boolean wasRefusedOnArrival(Pod pod) {
        return context.events(pod)
                .anyMatch(event -> event.reason().equals(pod.status().reason())
                        && event.firstSeen() != null
                        && event.firstSeen().isBefore(created(pod).plus(LONGEST_RETRY)));
    }
}
