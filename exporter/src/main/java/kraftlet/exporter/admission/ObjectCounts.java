package kraftlet.exporter.admission;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.LimitRange;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Quota;
import org.jspecify.annotations.Nullable;

/** The objects of a manifest besides its pods, which quotas count and LimitRanges bound too. */
public final class ObjectCounts {
    private static final Set<String> COUNTED_BY_NAME =
            Set.of("services", "configmaps", "secrets", "replicationcontrollers", "resourcequotas");

    private final Policies policies;
    private final QuotaLedger ledger;
    private final List<String> doubts = new ArrayList<>();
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
        QuotaLedger.Room room = ledger.roomForObjects(key.namespace(), names);
        ledger.chargeObject(key.namespace(), names);
        Denial full = room.copies() == 0 ? room.denial() : null;
        if (full != null && (resource == null || !policies.isListed(resource))) {
            doubts.add("If " + item.kind() + " " + key + " is new, it is refused. " + full.explanation());
        } else {
            deny(full);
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

    /** For those that a quota has no room for, where it cannot be seen whether they exist already. */
    public List<String> doubts() {
        return doubts.stream().limit(3).toList();
    }
}
