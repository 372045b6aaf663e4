package kraftlet.exporter.diagnosis.rules.rejected;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Quota;
import kraftlet.exporter.scheduling.nodes.Lazy;

/** A claim that does not exist, in a namespace whose quota lets no claim be made. Whoever applied it saw the refusal, and no Event has it. */
final class ClaimQuota {
    private static final String STORAGE = "requests.storage";
    private static final String CLAIMS = "persistentvolumeclaims";

    private final Lazy<Map<String, List<Quota>>> quotas;
    private final Lazy<Map<String, List<Claim>>> claims;
    private final Map<String, Optional<String>> exhausted = new HashMap<>();

    ClaimQuota(Context context) {
        Inventory inventory = context.inventory();
        quotas = byNamespace(inventory.all(ApiResource.QUOTAS, Quota.class));
        claims = byNamespace(inventory.claims());
    }

    private static <T extends ClusterObject> Lazy<Map<String, List<T>>> byNamespace(List<T> objects) {
        return new Lazy<>(() -> objects.stream()
                .collect(Collectors.groupingBy(object -> object.key().namespace())));
    }

    Verdict explain(Verdict verdict, String namespace) {
        return exhausted
                .computeIfAbsent(namespace, this::exhaustedIn)
                .map(quota -> verdict.following(new Hint(
                                Obstacle.POLICY,
                                "Raise ResourceQuota " + quota + " or free some of it, and then create the claim."))
                        .adding(() -> "No claim can be made in the namespace, because ResourceQuota " + quota
                                + " is used up."))
                .orElse(verdict);
    }

    private Optional<String> exhaustedIn(String namespace) {
        List<Claim> made = claims.get().getOrDefault(namespace, List.of());
        BigDecimal bytes = made.stream()
                .map(claim -> BigDecimal.valueOf(claim.wanted().bytes()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return quotas.get().getOrDefault(namespace, List.of()).stream()
                .filter(quota -> quota.scopes().isEmpty())
                .filter(quota ->
                        isUsedUp(quota, STORAGE, bytes) || isUsedUp(quota, CLAIMS, BigDecimal.valueOf(made.size())))
                .map(Quota::name)
                .sorted()
                .findFirst();
    }

    /** Its status can lag behind the claims. */
    private static boolean isUsedUp(Quota quota, String resource, BigDecimal counted) {
        BigDecimal hard = quota.hard().get(resource);
        return hard != null
                && counted.max(quota.used().getOrDefault(resource, BigDecimal.ZERO))
                                .compareTo(hard)
                        >= 0;
    }
}
