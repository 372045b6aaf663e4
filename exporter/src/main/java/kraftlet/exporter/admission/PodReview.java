package kraftlet.exporter.admission;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.LimitRange;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodResources;
import kraftlet.exporter.model.PriorityClass;
import kraftlet.exporter.model.Quota;
import kraftlet.exporter.model.RuntimeClass;
import kraftlet.exporter.model.Submission;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.model.WebhookConfiguration;
import org.jspecify.annotations.Nullable;

/** One pod's way through the admission plugins. The first denial stands. */
final class PodReview {
    private static final Map<String, Integer> SYSTEM_PRIORITIES =
            Map.of("system-cluster-critical", 2_000_000_000, "system-node-critical", 2_000_001_000);
    private static final int MOST_WEBHOOKS = 20;
    private static final int MOST_LIMITS = 200;

    private final Policies policies;
    private final Pod written;
    private final boolean runs;
    private final String namespace;
    private final Submission submission;
    private final List<String> doubts = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable Denial denial;

    /** @param runs whether the pod exists, which shows that what it names did too */
    PodReview(Policies policies, Pod pod, boolean runs) {
        this.policies = policies;
        this.written = pod;
        this.runs = runs;
        this.namespace = pod.namespace();
        this.submission = pod.spec().submission();
    }

    Decision decide() {
        Namespace home = namespace();
        LimitRanges ranges = new LimitRanges(all(ApiResource.LIMIT_RANGES, LimitRange.class));
        if (ranges.size() > MOST_LIMITS) {
            doubts.add("The LimitRanges of namespace " + namespace + " were not applied: they hold more than "
                    + MOST_LIMITS + " amounts.");
            ranges = new LimitRanges(List.of());
        }
        PodResources amounts = ranges.withDefaults(submission.resources());
        checkServiceAccount();
        Pod pod = admitted(amounts, priorityClass(), runtimeClass());
        refuse(ranges.check(pod));
        PodSecurity security = PodSecurity.of(home);
        refuse(security.check(submission.violations()));
        security.doubt(submission.violations()).ifPresent(doubts::add);
        all(ApiResource.QUOTAS, Quota.class).forEach(quota -> refuse(QuotaUsage.checkStated(quota, pod)));
        noteWebhooks(home);
        return new Decision(pod, denial, List.copyOf(doubts), List.copyOf(notes));
    }

    private void refuse(@Nullable Denial why) {
        denial = denial == null ? why : denial;
    }

    private <T> List<T> all(ApiResource resource, Class<T> type) {
        policies.doubt(resource, namespace).ifPresent(doubts::add);
        return policies.all(resource, namespace, type);
    }

    private Namespace namespace() {
        if (policies.find(ApiResource.NAMESPACES, "", namespace) instanceof Namespace found) {
            if (found.terminating()) {
                refuse(new Denial(
                        Denial.Reason.FORBIDDEN,
                        "Namespace " + namespace,
                        "Namespace " + namespace + " is being deleted, so nothing can be made in it.",
                        "Use another namespace."));
            }
            return found;
        }
        // Every cluster has kube-system, so a list without it is not the whole list.
        if (!runs
                && !namespace.equals("default")
                && policies.find(ApiResource.NAMESPACES, "", Lease.NAMESPACE) != null) {
            missing(ApiResource.NAMESPACES, namespace);
        } else {
            policies.doubt(ApiResource.NAMESPACES, namespace).ifPresent(doubts::add);
        }
        return Namespace.named(namespace);
    }

    private void checkServiceAccount() {
        String name = submission.serviceAccount();
        if (!name.isEmpty()
                && policies.find(ApiResource.SERVICE_ACCOUNTS, namespace, name) == null
                && witness(
                                ApiResource.SERVICE_ACCOUNTS,
                                other -> other.namespace().equals(namespace)
                                        && other.spec()
                                                .submission()
                                                .serviceAccount()
                                                .equals(name))
                        == null) {
            missing(ApiResource.SERVICE_ACCOUNTS, name);
        }
    }

    /** Where a dump lacks the kind, a pod that names the object shows that it exists. */
    private @Nullable Pod witness(ApiResource resource, Predicate<Pod> names) {
        if (!policies.isNotDumped(resource)) {
            return null;
        }
        return runs
                ? written
                : policies.inventory().pods().stream().filter(names).findFirst().orElse(null);
    }

    private PriorityClass priorityClass() {
        String name = submission.priorityClass();
        PriorityClass asWritten = new PriorityClass(
                Key.of(name),
                SYSTEM_PRIORITIES.getOrDefault(name, written.spec().priority()),
                false);
        if (name.isEmpty()) {
            if (policies.all(ApiResource.QUOTAS, namespace, Quota.class).stream()
                    .anyMatch(QuotaUsage::isByPriority)) {
                policies.doubt(ApiResource.PRIORITY_CLASSES, namespace).ifPresent(doubts::add);
            }
            return policies.all(ApiResource.PRIORITY_CLASSES, "", PriorityClass.class).stream()
                    .filter(PriorityClass::globalDefault)
                    .min(Comparator.comparingInt(PriorityClass::value))
                    .orElse(asWritten);
        }
        if (policies.find(ApiResource.PRIORITY_CLASSES, "", name) instanceof PriorityClass found) {
            return found;
        }
        if (SYSTEM_PRIORITIES.containsKey(name)) {
            return asWritten;
        }
        Pod witness = witness(
                ApiResource.PRIORITY_CLASSES,
                other -> other.spec().submission().priorityClass().equals(name));
        if (witness == null) {
            missing(ApiResource.PRIORITY_CLASSES, name);
            return asWritten;
        }
        return new PriorityClass(Key.of(name), witness.spec().priority(), false);
    }

    private @Nullable RuntimeClass runtimeClass() {
        String name = written.spec().launch().runtimeClass();
        if (name.isEmpty() || (runs && policies.isNotDumped(ApiResource.RUNTIME_CLASSES))) {
            return null;
        }
        if (policies.find(ApiResource.RUNTIME_CLASSES, "", name) instanceof RuntimeClass found) {
            return found;
        }
        if (witness(
                        ApiResource.RUNTIME_CLASSES,
                        other -> other.spec().launch().runtimeClass().equals(name))
                == null) {
            missing(ApiResource.RUNTIME_CLASSES, name);
        } else {
            doubts.add("Pods use RuntimeClass " + name
                    + ", but the dump lacks it, so its overhead and node selector are not known.");
        }
        return null;
    }

    private void missing(ApiResource resource, String name) {
        String what = resource.kind() + " " + name;
        policies.doubt(resource, namespace)
                .ifPresentOrElse(
                        doubts::add,
                        () -> refuse(new Denial(
                                Denial.Reason.MISSING,
                                what,
                                "The API server would refuse the pod: " + what
                                        + (policies.isNotDumped(resource)
                                                ? " is not in the dump."
                                                : " does not exist."),
                                "Create " + what + " first, or correct the name.")));
    }

    private Pod admitted(PodResources defaulted, PriorityClass priority, @Nullable RuntimeClass runtime) {
        Constraints asked = written.constraints();
        PodResources amounts = defaulted;
        NodeAffinity nodes = asked.nodeAffinity();
        List<Toleration> tolerations = asked.tolerations();
        if (runtime != null) {
            amounts = new PodResources(amounts.containers(), amounts.podLevel(), runtime.overhead());
            nodes = nodes.and(runtime.nodeSelector());
            tolerations = Stream.concat(tolerations.stream(), runtime.tolerations().stream())
                    .distinct()
                    .toList();
        }
        Submission admitted = submission.with(priority.name(), amounts);
        // A pod that nothing changes stays equal to its replicas, and keeps what it was sized by.
        if (runtime == null
                && admitted.equals(submission)
                && priority.value() == written.spec().priority()) {
            return written;
        }
        return written.with(asked.with(nodes, tolerations, amounts.requests()), written.claims())
                .with(written.labels(), written.spec().with(priority.value(), admitted));
    }

    private void noteWebhooks(Namespace home) {
        List<String> names = new ArrayList<>();
        for (ApiResource resource : List.of(ApiResource.MUTATING_WEBHOOKS, ApiResource.VALIDATING_WEBHOOKS)) {
            if (policies.doubt(resource, namespace).isPresent()) {
                notes.add("Not all " + resource.plural()
                        + " can be read, so a webhook that is not named here may see the pod.");
            }
            policies.all(resource, "", WebhookConfiguration.class)
                    .forEach(configuration -> configuration.webhooks().stream()
                            .filter(webhook -> webhook.namespaces().matches(home.labels())
                                    && webhook.pods().matches(written.labels()))
                            .forEach(webhook -> names.add(webhook.name() + " (" + configuration.name() + ")")));
        }
        if (!names.isEmpty()) {
            notes.add("These webhooks would see the pod, and may change or refuse it: "
                    + String.join(", ", names.subList(0, Math.min(MOST_WEBHOOKS, names.size())))
                    + (names.size() > MOST_WEBHOOKS ? " and more." : "."));
        }
    }
}
