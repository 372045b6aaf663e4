package kraftlet.exporter.admission;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Quota;
import org.jspecify.annotations.Nullable;

/** How much of each quota is used, as objects are supposed to come and go. */
public final class QuotaLedger {
    private static final BigDecimal MOST = BigDecimal.valueOf(Integer.MAX_VALUE);

    /**
     * How many more there is quota for.
     *
     * @param denial what the one after them is told; null if no quota limits them
     */
    public record Room(int copies, @Nullable Denial denial) {}

    private record Line(Key quota, String resource) {}

    private final Policies policies;

    /** The usage that a quota's status lacks, as counted from the objects. Copies share it. */
    private final Map<Key, Map<String, BigDecimal>> counted;

    private final Map<Line, BigDecimal> changes;

    QuotaLedger(Policies policies) {
        this(policies, new HashMap<>(), new HashMap<>());
    }

    private QuotaLedger(Policies policies, Map<Key, Map<String, BigDecimal>> counted, Map<Line, BigDecimal> changes) {
        this.policies = policies;
        this.counted = counted;
        this.changes = changes;
    }

    public QuotaLedger copy() {
        return new QuotaLedger(policies, counted, new HashMap<>(changes));
    }

    /** For copies of a pod, each with new claims like these. */
    public Room room(Pod pod, List<Claim> claims) {
        return room(pod.namespace(), quota -> usage(quota, List.of(pod), claims));
    }

    /** For copies of these claims. */
    public Room room(String namespace, List<Claim> claims) {
        return room(namespace, quota -> usage(quota, List.of(), claims));
    }

    /** A negative number of copies gives their quota back. */
    public void charge(Pod pod, List<Claim> claims, int copies) {
        charge(pod.namespace(), quota -> usage(quota, List.of(pod), claims), copies);
    }

    public void charge(Claim claim) {
        charge(claim.key().namespace(), quota -> usage(quota, List.of(), List.of(claim)), 1);
    }

    /** For one object that a quota counts under any of these names, such as count/deployments.apps. Says why it is refused, or null. */
    public @Nullable Denial chargeObject(String namespace, Collection<String> names) {
        Room room = room(namespace, quota -> objects(quota, names));
        charge(namespace, quota -> objects(quota, names), 1);
        return room.copies == 0 ? room.denial : null;
    }

    public void release(Pod pod) {
        charge(pod, List.of(), -1);
    }

    private void charge(String namespace, Function<Quota, Map<String, BigDecimal>> each, int copies) {
        for (Quota quota : policies.all(ApiResource.QUOTAS, namespace, Quota.class)) {
            each.apply(quota)
                    .forEach((resource, amount) -> changes.merge(
                            new Line(quota.key(), resource),
                            amount.multiply(BigDecimal.valueOf(copies)),
                            BigDecimal::add));
        }
    }

    private Room room(String namespace, Function<Quota, Map<String, BigDecimal>> each) {
        Room least = new Room(Integer.MAX_VALUE, null);
        for (Quota quota : policies.all(ApiResource.QUOTAS, namespace, Quota.class)) {
            for (Map.Entry<String, BigDecimal> need : each.apply(quota).entrySet()) {
                BigDecimal hard = quota.hard().get(need.getKey());
                if (hard != null && need.getValue().signum() > 0) {
                    BigDecimal used = used(quota, need.getKey());
                    BigDecimal copies = hard.subtract(used)
                            .max(BigDecimal.ZERO)
                            .divideToIntegralValue(need.getValue())
                            .min(MOST);
                    if (copies.intValue() < least.copies) {
                        least = new Room(
                                copies.intValue(),
                                exceeded(
                                        quota,
                                        need.getKey(),
                                        hard,
                                        used.add(copies.multiply(need.getValue())),
                                        need.getValue()));
                    }
                }
            }
        }
        return least;
    }

    private BigDecimal used(Quota quota, String resource) {
        BigDecimal used = quota.used().get(resource);
        if (used == null) {
            used = counted.computeIfAbsent(quota.key(), unused -> count(quota)).getOrDefault(resource, BigDecimal.ZERO);
        }
        return used.add(changes.getOrDefault(new Line(quota.key(), resource), BigDecimal.ZERO))
                .max(BigDecimal.ZERO);
    }

    private Map<String, BigDecimal> count(Quota quota) {
        String namespace = quota.key().namespace();
        Inventory inventory = policies.inventory();
        Map<String, BigDecimal> usage = usage(
                quota,
                inventory.pods().stream()
                        .filter(pod -> pod.namespace().equals(namespace))
                        .toList(),
                inventory.claims().stream()
                        .filter(claim -> claim.key().namespace().equals(namespace))
                        .toList());
        for (ApiResource resource : PodController.RESOURCES) {
            usage.put(
                    "count/" + resource.plural() + "." + resource.group(),
                    BigDecimal.valueOf(inventory.all(resource).stream()
                            .filter(one -> one.key().namespace().equals(namespace))
                            .count()));
        }
        return usage;
    }

    private static Map<String, BigDecimal> usage(Quota quota, List<Pod> pods, List<Claim> claims) {
        Map<String, BigDecimal> total = new TreeMap<>();
        Stream.concat(
                        pods.stream()
                                .filter(pod -> QuotaUsage.covers(quota, pod))
                                .map(QuotaUsage::of),
                        claims.stream()
                                .filter(claim -> QuotaUsage.covers(quota, claim))
                                .map(QuotaUsage::of))
                .forEach(usage -> usage.forEach((name, amount) -> total.merge(name, amount, BigDecimal::add)));
        return total;
    }

    private static Map<String, BigDecimal> objects(Quota quota, Collection<String> names) {
        return quota.scopes().isEmpty()
                ? names.stream().collect(Collectors.toMap(name -> name, name -> BigDecimal.ONE))
                : Map.of();
    }

    private static Denial exceeded(Quota quota, String resource, BigDecimal hard, BigDecimal used, BigDecimal more) {
        String unit = resource.replaceFirst("^(requests|limits)\\.", "");
        Function<BigDecimal, String> words = amount -> Quantity.format(unit, Quantity.amount(unit, amount));
        return new Denial(
                Denial.Reason.QUOTA,
                "ResourceQuota " + quota.name(),
                "ResourceQuota " + quota.key() + " allows " + words.apply(hard) + " of " + resource + ". With "
                        + words.apply(used) + " used, " + words.apply(more) + " more would exceed it.",
                "Raise the quota, or ask for less.");
    }
}
