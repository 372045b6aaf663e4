package kraftlet.exporter.wording;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.StepResult;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.scheduling.result.StepCount;

/** Turns the narrowing's answer into a cause and sentences. Every method is pure, so any thread may call it, and late. */
public final class FitWording {
    private static final String SKIPPED = "skipped: what it needs is not in the dump or cannot be read";

    private static final int MOST_STEP_LISTS = 256;
    private static final Map<List<StepCount>, List<StepResult>> STEP_LISTS = new ConcurrentHashMap<>();

    private record Label(String name, Cause cause) {}

    private FitWording() {}

    private static Label label(Check check) {
        return switch (check) {
            case NODE_SELECTOR -> new Label("node selector", Cause.NO_MATCHING_NODE);
            case NODE_SIZE -> new Label("node size", Cause.EXCEEDS_NODE_SIZE);
            case VOLUMES -> new Label("volumes", Cause.VOLUME);
            case DEVICES -> new Label("devices", Cause.DEVICE_CLAIM);
            case POD_AFFINITY -> new Label("pod affinity", Cause.POD_AFFINITY);
            case TAINTS -> new Label("taints", Cause.UNTOLERATED_TAINT);
            case READINESS -> new Label("node readiness", Cause.NODES_NOT_READY);
            case CORDONS -> new Label("cordons", Cause.NODES_CORDONED);
            case CAPACITY -> new Label("free capacity", Cause.INSUFFICIENT_CAPACITY);
            case HOST_PORTS -> new Label("host ports", Cause.HOST_PORT_CONFLICT);
            case SPREAD -> new Label("topology spread", Cause.TOPOLOGY_SPREAD);
            case ANTI_AFFINITY -> new Label("pod anti-affinity", Cause.POD_ANTI_AFFINITY);
            case FREE_DEVICES -> new Label("free devices", Cause.DEVICE_CLAIM);
            case ATTACH_LIMITS -> new Label("attach limits", Cause.VOLUME);
        };
    }

    public static String stepName(Check check) {
        return label(check).name;
    }

    public static Cause cause(Check check) {
        return label(check).cause;
    }

    /** For a pod that waits although it fits, the cause is unknown. */
    public static Cause cause(Fit fit) {
        return fit instanceof Fit.Blocked blocked ? cause(blocked.check()) : Cause.UNKNOWN;
    }

    /** Equal steps share one list: in an outage, thousands of findings hold the same. */
    public static List<StepResult> steps(Fit fit) {
        if (STEP_LISTS.size() >= MOST_STEP_LISTS) {
            STEP_LISTS.clear();
        }
        return STEP_LISTS.computeIfAbsent(fit.steps(), FitWording::results);
    }

    private static List<StepResult> results(List<StepCount> steps) {
        return steps.stream()
                .map(step -> new StepResult(stepName(step.check()), step.remaining(), step.skipped() ? SKIPPED : ""))
                .toList();
    }

    /** The detail of {@link #words}, without the cost of the sentences. */
    public static String detail(Culprit culprit) {
        return new Words(CulpritWording.detail(culprit), "", "").detail();
    }

    public static Words words(Culprit culprit) {
        return CulpritWording.words(culprit);
    }

    /** Of the pod, only the scheduler's name is used, and only if the pod fits. */
    public static Words words(Fit fit, Pod pod) {
        Words words = fit instanceof Fit.Blocked blocked
                ? CulpritWording.words(blocked.culprit())
                : new Words(
                        pod.constraints().schedulerName(),
                        "Every step is passed by " + Phrases.some(((Fit.Fits) fit).nodes())
                                + ", yet the scheduler has not placed the pod.",
                        "Read the pod's events. The scheduler may be about to retry, or a rule that is not checked here applies:"
                                + " that of a scheduler plugin or extender, or of a check that was skipped.");
        String remarks = remarks(fit);
        return remarks.isEmpty() ? words : Phrases.plus(words, remarks);
    }

    /** What narrowed the choice on the way, and what could not be checked; or empty. */
    public static String remarks(Fit fit) {
        // A rule that was left out can only rule out more nodes, so it matters only if some are left.
        return fit.remarks().stream()
                .filter(remark -> fit instanceof Fit.Fits || !(remark instanceof Remark.SourceUnseen))
                .map(FitWording::remark)
                .collect(Collectors.joining(" "));
    }

    private static String remark(Remark remark) {
        if (remark instanceof Remark.Skipped skipped) {
            return SkippedWording.of(skipped);
        }
        if (remark instanceof Remark.ClaimNarrows narrows) {
            return VolumeWording.narrows(narrows);
        }
        if (remark instanceof Remark.SourceUnseen unseen) {
            return VolumeWording.sourceUnseen(unseen);
        }

        if (remark instanceof Remark.HasDevices devices) {
            return DeviceWording.hasDevices(devices);
        }
        if (remark instanceof Remark.NeedsLabels labels) {
            return InterPodWording.needsLabels(labels);
        }
        return InterPodWording.besidePartners((Remark.BesidePartners) remark);
    }

    /** What nodes carry that is most like a label that none matches: a sentence with a leading space, or nothing. */
    public static String nearMiss(ClusterIndex index, Requirement wanted) {
        return NodeWording.nearMiss(index.nearMiss(), wanted);
    }
}
