package kraftlet.exporter.admission;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodResources;
import kraftlet.exporter.model.PodResources.Stated;
import kraftlet.exporter.model.Quota;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Submission;
import org.jspecify.annotations.Nullable;

/** What an object counts as in a quota, under the names that quotas use. */
final class QuotaUsage {
    private static final String PRIORITY = "PriorityClass";
    private static final String POD_OBJECTS = "count/pods";
    private static final String REQUESTS = "requests.";
    private static final String LIMITS = "limits.";
    private static final List<String> COMPUTE = List.of(Resources.CPU, Resources.MEMORY);

    private QuotaUsage() {}

    static Map<String, BigDecimal> of(Pod pod) {
        Map<String, BigDecimal> usage = new HashMap<>(Map.of(POD_OBJECTS, BigDecimal.ONE));
        if (pod.isFinished()) {
            return usage;
        }
        usage.put(Resources.PODS, BigDecimal.ONE);
        PodResources amounts = pod.spec().submission().resources();
        amounts.requestsByName().forEach((name, amount) -> {
            usage.put(REQUESTS + name, amount);
            if (!name.contains("/")) {
                usage.put(name, amount);
            }
        });
        amounts.limitsByName().forEach((name, amount) -> {
            if (COMPUTE.contains(name) || name.equals("ephemeral-storage")) {
                usage.put(LIMITS + name, amount);
            }
        });
        return usage;
    }

    static Map<String, BigDecimal> of(Claim claim) {
        Map<String, BigDecimal> usage = new HashMap<>(Map.of("count/persistentvolumeclaims", BigDecimal.ONE));
        for (String prefix : List.of("", claim.wanted().className() + ".storageclass.storage.k8s.io/")) {
            usage.put(prefix + ApiResource.CLAIMS.plural(), BigDecimal.ONE);
            usage.put(
                    prefix + REQUESTS + "storage",
                    BigDecimal.valueOf(claim.wanted().bytes()));
        }
        return usage;
    }

    static boolean isByPriority(Quota quota) {
        return quota.scopes().stream().anyMatch(scope -> scope.key().equals(PRIORITY));
    }

    static boolean covers(Quota quota, Pod pod) {
        Submission submission = pod.spec().submission();
        return quota.scopes().stream().allMatch(scope -> switch (scope.key()) {
            case "Terminating" -> submission.hasDeadline();
            case "NotTerminating" -> !submission.hasDeadline();
            case "BestEffort" -> isBestEffort(submission.resources());
            case "NotBestEffort" -> !isBestEffort(submission.resources());
            case "CrossNamespacePodAffinity" -> submission.crossNamespace();
            case PRIORITY -> scope.accepts(submission.priorityClass().isEmpty() ? null : submission.priorityClass());
            default -> false;
        });
    }

    static boolean covers(Quota quota, Claim claim) {
        String attributes = claim.wanted().attributesClass();
        return quota.scopes().stream()
                .allMatch(scope -> scope.key().equals("VolumeAttributesClass")
                        && scope.accepts(attributes.isEmpty() ? null : attributes));
    }

    private static boolean isBestEffort(PodResources amounts) {
        return (amounts.podLevel().isEmpty() ? amounts.containers().stream() : Stream.of(amounts.podLevel()))
                .flatMap(stated -> Stream.of(stated.requests(), stated.limits()))
                .allMatch(stated -> COMPUTE.stream()
                        .allMatch(name ->
                                stated.getOrDefault(name, BigDecimal.ZERO).signum() == 0));
    }

    /** A quota on cpu or memory refuses a container that does not state it, unless the pod states its own as a whole. */
    static @Nullable Denial checkStated(Quota quota, Pod pod) {
        PodResources amounts = pod.spec().submission().resources();
        if (!covers(quota, pod) || !amounts.podLevel().isEmpty()) {
            return null;
        }
        for (int i = 0; i < amounts.containers().size(); i++) {
            Stated container = amounts.containers().get(i);
            List<String> lacking = new ArrayList<>();
            for (String name : COMPUTE) {
                if (!container.asked().containsKey(name)
                        && (quota.hard().containsKey(name) || quota.hard().containsKey(REQUESTS + name))) {
                    lacking.add(REQUESTS + name);
                }
                if (!container.limits().containsKey(name) && quota.hard().containsKey(LIMITS + name)) {
                    lacking.add(LIMITS + name);
                }
            }
            if (!lacking.isEmpty()) {
                return new Denial(
                        Denial.Reason.QUOTA,
                        "ResourceQuota " + quota.name(),
                        "ResourceQuota " + quota.key() + " would refuse the pod: container "
                                + LimitRanges.containerName(pod, i) + " must state " + String.join(", ", lacking) + ".",
                        "State them in every container, or give the namespace a LimitRange with defaults.");
            }
        }
        return null;
    }
}
