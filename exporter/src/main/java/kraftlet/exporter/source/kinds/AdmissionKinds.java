package kraftlet.exporter.source.kinds;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DisruptionBudget;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.LimitRange;
import kraftlet.exporter.model.PodResources;
import kraftlet.exporter.model.PriorityClass;
import kraftlet.exporter.model.Quota;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.RuntimeClass;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.ServiceAccount;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.WebhookConfiguration;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** What decides whether the API server lets a pod be made, or evicted. */
final class AdmissionKinds {
    private static final Schema NAMED = Metadata.object(Metadata.NAME);
    private static final Schema QUOTA = NAMED.and(
                    "spec",
                    Schema.json("hard", "scopes")
                            .and(
                                    "scopeSelector",
                                    Schema.EMPTY.and(
                                            "matchExpressions", Schema.json("scopeName", "operator", "values"))))
            .and("status", Schema.json("hard", "used"));
    private static final Schema LIMIT_RANGE = NAMED.and(
            "spec",
            Schema.EMPTY.and(
                    "limits", Schema.json("type", "min", "max", "maxLimitRequestRatio", "default", "defaultRequest")));
    private static final Schema RUNTIME_CLASS = NAMED.and("overhead", Schema.json("podFixed"))
            .and("scheduling", Schema.json("nodeSelector").and("tolerations", ConstraintsDecoder.TOLERATION));
    private static final Schema BUDGET = Metadata.object(Metadata.NAME.and("generation"))
            .and(
                    "spec",
                    Schema.json("minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy")
                            .and("selector", SelectorDecoder.LABEL_SELECTOR))
            .and(
                    "status",
                    Schema.json(
                            "observedGeneration",
                            "disruptionsAllowed",
                            "currentHealthy",
                            "desiredHealthy",
                            "expectedPods"));
    private static final Schema WEBHOOKS = NAMED.and(
            "webhooks",
            Schema.json("name")
                    .and("rules", Schema.json("operations", "apiGroups", "resources", "scope"))
                    .and("namespaceSelector", SelectorDecoder.LABEL_SELECTOR)
                    .and("objectSelector", SelectorDecoder.LABEL_SELECTOR));

    static final List<KindReader> ALL = List.of(
            KindReader.json(ApiResource.QUOTAS, QUOTA, AdmissionKinds::quota),
            KindReader.json(
                    ApiResource.LIMIT_RANGES,
                    LIMIT_RANGE,
                    (key, object, pool) -> new LimitRange(
                            key, pool.share(object.object("spec").each("limits", AdmissionKinds::limit)))),
            KindReader.protobuf(ApiResource.SERVICE_ACCOUNTS, NAMED, (key, object, pool) -> new ServiceAccount(key)),
            KindReader.json(
                    ApiResource.PRIORITY_CLASSES,
                    NAMED.and("value", "globalDefault"),
                    (key, object, pool) ->
                            new PriorityClass(key, object.integer("value", 0), object.flag("globalDefault"))),
            KindReader.json(ApiResource.RUNTIME_CLASSES, RUNTIME_CLASS, AdmissionKinds::runtimeClass),
            KindReader.json(ApiResource.DISRUPTION_BUDGETS, BUDGET, AdmissionKinds::budget),
            KindReader.json(ApiResource.MUTATING_WEBHOOKS, WEBHOOKS, AdmissionKinds::webhooks),
            KindReader.json(ApiResource.VALIDATING_WEBHOOKS, WEBHOOKS, AdmissionKinds::webhooks),
            KindReader.json(ApiResource.DEVICE_TAINT_RULES, DeviceKinds.TAINT_RULE, DeviceKinds::taintRule)
                    .orVersions("v1beta2", "v1alpha3"));

    private AdmissionKinds() {}

    private static Quota quota(Key key, Fields object, Pool pool) {
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        List<Requirement> scopes = new ArrayList<>();
        spec.texts("scopes")
                .forEach(scope -> scopes.add(new Requirement(scope, Requirement.Operator.EXISTS, List.of())));
        for (Fields scope : spec.object("scopeSelector").objects("matchExpressions")) {
            scopes.add(
                    new Requirement(scope.text("scopeName"), SelectorDecoder.operator(scope), scope.texts("values")));
        }
        return new Quota(
                key,
                amounts(spec.has("hard") ? spec : status, "hard", pool),
                amounts(status, "used", pool),
                List.copyOf(scopes));
    }

    private static Map<String, BigDecimal> amounts(Fields parent, String field, Pool pool) {
        return pool.share(parent.quantities(field), Immutable::map);
    }

    private static LimitRange.Limit limit(Fields limit) {
        Map<String, BigDecimal> min = limit.quantities("min");
        Map<String, BigDecimal> max = limit.quantities("max");
        Map<String, BigDecimal> limits = PodResources.overlay(max, limit.quantities("default"));
        Map<String, BigDecimal> requests =
                PodResources.overlay(min, PodResources.overlay(limits, limit.quantities("defaultRequest")));
        return new LimitRange.Limit(
                limit.text("type"),
                Immutable.map(min),
                Immutable.map(max),
                Immutable.map(limit.quantities("maxLimitRequestRatio")),
                Immutable.map(requests),
                Immutable.map(limits));
    }

    private static RuntimeClass runtimeClass(Key key, Fields object, Pool pool) {
        Fields scheduling = object.object("scheduling");
        return new RuntimeClass(
                key,
                amounts(object.object("overhead"), "podFixed", pool),
                SelectorDecoder.equalities(scheduling, "nodeSelector"),
                scheduling.each("tolerations", ConstraintsDecoder::toleration));
    }

    private static DisruptionBudget budget(Key key, Fields object, Pool pool) {
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        return new DisruptionBudget(
                key,
                pool.share(SelectorDecoder.labelSelector(spec, "selector")),
                spec.text("minAvailable"),
                spec.text("maxUnavailable"),
                spec.text("unhealthyPodEvictionPolicy").equals("AlwaysAllow"),
                object.object("metadata").number("generation", 0),
                new DisruptionBudget.Status(
                        status.number("observedGeneration", 0),
                        status.integer("disruptionsAllowed", 0),
                        status.integer("currentHealthy", 0),
                        status.integer("desiredHealthy", 0),
                        status.integer("expectedPods", 0)));
    }

    private static WebhookConfiguration webhooks(Key key, Fields object, Pool pool) {
        return new WebhookConfiguration(
                key,
                object.objects("webhooks").stream()
                        .filter(webhook -> webhook.objects("rules").stream().anyMatch(AdmissionKinds::seesNewPods))
                        .map(webhook -> new WebhookConfiguration.Webhook(
                                Text.clip(webhook.text("name"), 253),
                                orEverything(webhook, "namespaceSelector"),
                                orEverything(webhook, "objectSelector")))
                        .toList());
    }

    private static boolean seesNewPods(Fields rule) {
        return !Collections.disjoint(rule.texts("operations"), List.of("*", "CREATE"))
                && !Collections.disjoint(rule.texts("apiGroups"), List.of("*", ""))
                && !Collections.disjoint(rule.texts("resources"), List.of("*", "*/*", "pods", "pods/*"))
                && !rule.text("scope").equals("Cluster");
    }

    private static Selector orEverything(Fields parent, String field) {
        return parent.has(field) ? SelectorDecoder.labelSelector(parent, field) : Selector.EVERYTHING;
    }
}
