package kraftlet.exporter.admission;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.LimitRange;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Quota;
import kraftlet.exporter.model.Storage;
import org.jspecify.annotations.Nullable;

/** The objects of a manifest besides its pods, which quotas count and LimitRanges bound too. */
public final class ObjectCounts {
    private static final Set<String> COUNTED_BY_NAME =
            Set.of("services", "configmaps", "secrets", "replicationcontrollers", "resourcequotas");

    private final Policies policies;
    private final QuotaLedger ledger;
    /** By namespace, what the objects take whose kind is not read, so that they may exist already. */
    private final Map<String, Map<String, Integer>> unseen = new TreeMap<>();

    private final List<String> doubts = new ArrayList<>();
    private final List<String> doubtsIfChanged = new ArrayList<>();
    private @Nullable Denial denial;

    ObjectCounts(Policies policies, QuotaLedger ledger) {
        this.policies = policies;
        this.ledger = ledger;
    }

    void add(Claim claim) {
        String namespace = claim.key().namespace();
        QuotaLedger.Room room = ledger.room(namespace, List.of(claim));
        deny(new LimitRanges(policies.all(ApiResource.LIMIT_RANGES, namespace, LimitRange.class)).check(claim));
        deny(room.copies() == 0 ? room.denial() : null);
        ledger.charge(claim);
    }

    /** For a claim that exists. It can grow, and nothing else about it can change. */
    public void change(Claim present, Claim written) {
        Storage has = present.wanted();
        Storage wants = written.wanted();
        if (wants.bytes() < has.bytes()
                || !wants.accessModes().equals(has.accessModes())
                || !(wants.className().isEmpty() || wants.className().equals(has.className()))) {
            deny(Denial.immutable("Claim " + present.key(), "class or access modes, or a larger size"));
        }
    }

    void add(Manifest.Item item) {
        Key key = item.key();
        ApiResource resource = ApiResource.of(item.apiVersion(), item.kind());
        if (resource == ApiResource.PODS
                || resource == ApiResource.CLAIMS
                || policies.all(ApiResource.QUOTAS, key.namespace(), Quota.class)
                        .isEmpty()
                || (resource != null && policies.exists(resource, key))) {
            return;
        }
        List<String> names = names(item, resource);
        if (resource == null || !policies.isListed(resource)) {
            Map<String, Integer> taken = unseen.computeIfAbsent(key.namespace(), unused -> new TreeMap<>());
            names.forEach(name -> taken.merge(name, 1, Integer::sum));
            item.takes().forEach((name, count) -> taken.merge(name, count, Integer::sum));
        } else {
            deny(ledger.chargeObject(key.namespace(), names));
        }
    }

    /** What a quota has counted is the most of them that can exist already. */
    void judgeUnseen() {
        unseen.forEach((namespace, taken) -> {
            for (Quota quota : policies.all(ApiResource.QUOTAS, namespace, Quota.class)) {
                taken.forEach((name, count) -> judge(quota, name, count));
            }
        });
    }

    private void judge(Quota quota, String name, int count) {
        BigDecimal hard = quota.hard().get(name);
        long used = quota.used().getOrDefault(name, BigDecimal.ZERO).longValue();
        if (hard == null
                || count == 0
                || !quota.scopes().isEmpty()
                || BigDecimal.valueOf(used + count).compareTo(hard) <= 0) {
            return;
        }
        String words = "ResourceQuota " + quota.key() + " allows " + hard.toPlainString() + " of " + name + ", with "
                + used + " used, and the manifest has " + count + ".";
        if (count > used && BigDecimal.valueOf(count).compareTo(hard) > 0) {
            deny(new Denial(
                    Denial.Reason.QUOTA, "ResourceQuota " + quota.name(), words, "Raise the quota, or ask for less."));
        } else {
            (count > used ? doubts : doubtsIfChanged).add(words + " Which of those exist already cannot be seen.");
        }
    }

    private static List<String> names(Manifest.Item item, @Nullable ApiResource resource) {
        String group = resource != null ? resource.group() : item.apiVersion().replaceFirst("/?[^/]*$", "");
        String plural =
                item.kind()
                                .toLowerCase(Locale.ROOT)
                                .replaceFirst("(?<=[^aeiou])y$", "ie")
                                .replaceFirst("s$", "se") + "s";
        String counted = "count/" + plural + (group.isEmpty() ? "" : "." + group);
        return group.isEmpty() && COUNTED_BY_NAME.contains(plural) ? List.of(counted, plural) : List.of(counted);
    }

    private void deny(@Nullable Denial why) {
        denial = denial == null ? why : denial;
    }

    /** Why the first of them would be refused, or null. */
    public @Nullable Denial denial() {
        return denial;
    }

    /**
     * For those that a quota has no room for, unless they exist already.
     *
     * @param unchanged whether the manifest's workloads all run as it has them, which suggests that the rest exists too
     */
    public List<String> doubts(boolean unchanged) {
        return Stream.concat(doubts.stream(), unchanged ? Stream.of() : doubtsIfChanged.stream())
                .limit(3)
                .toList();
    }
}
