package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** A kraftlet could not pull an image, and has failed the pod for it. */
record FailedPull(Context context) implements Rule<Candidate.Podless> {
    private static final Pattern DENIED =
            Pattern.compile("(?i)authoriz|authenticat(e|ion)|denied|forbidden|credential|anonymously");

    /** What registries and container runtimes say, each with the part of the remedy that it points to. */
    private static final Hints REMEDIES = Hints.NONE
            .or("no match for platform|no matching manifest", "build the image for the node's architecture")
            .or("policy of Never", "load the image on the node, or change its imagePullPolicy")
            .or(
                    "too ?many ?requests|rate limit",
                    "pull from a mirror or with an account, or wait for the registry's rate limit to lift")
            .or("no space left", "use a smaller image, or have disk space freed on the node")
            .or(
                    "does not exist or may require",
                    "correct the image's name or tag, or give the pod a pull secret that the registry accepts")
            .or(
                    "dial tcp|no such host|timeout|x509|service unavailable|bad gateway",
                    "check the registry's address, and that the node can reach and trust it")
            .or(DENIED.pattern(), "give the pod a pull secret that the registry accepts")
            .or(
                    "not found|manifest unknown|does not exist|no such (tag|image)",
                    "correct the image's name or tag, or push it");

    /** Only what the evidence points to, or else every guess. */
    static String remedy(PodEvidence said) {
        return REMEDIES.find(said.sentences())
                        .orElse("check the image's name and tag, and that its registry lets this pod pull it")
                + ".";
    }

    static boolean isDenied(String message) {
        return DENIED.matcher(message).find();
    }

    @Override
    public Optional<Verdict> apply(Candidate.Podless candidate) {
        Pod pod = candidate.failedPod();
        return pod == null || !candidate.instance().expectsPod() ? Optional.empty() : of(pod, candidate.instance());
    }

    Optional<Verdict> of(Pod pod, @Nullable Instance instance) {
        return Containers.first(pod, Containers::hasFailedPull)
                .map(container -> verdict(pod, container, PodEvidence.of(pod, container, instance, context), context));
    }

    static Verdict verdict(Pod pod, ContainerStatus container, PodEvidence said, Context context) {
        return said.citedBy(Verdict.of(
                Cause.BAD_IMAGE_OR_CONFIG,
                () -> new Words(
                        "image pull failed",
                        "Node " + pod.nodeName() + " could not pull the image of container " + container.name() + "."
                                + said.sentences(),
                        PodEvidence.ownerMust(context, pod.key(), remedy(said)))));
    }
}
