package kraftlet.exporter.admission;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DisruptionBudget;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Obstacle.Reason;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.SelectorLookup;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;

/** What the eviction API would answer for the pods of a drain, by their disruption budgets. */
public final class Evictions {
    private final List<Obstacle> refused = new ArrayList<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private final Policies policies;

    /**
     * A pod that does not come back never returns its share of the budget.
     *
     * @param mayComeBack also holds for a pod whose loss depends on timing
     */
    public Evictions(Snapshot snapshot, List<Pod> pods, Predicate<Pod> comesBack, Predicate<Pod> mayComeBack) {
        policies = new Policies(snapshot, Map.of());
        Map<String, Function<Pod, List<DisruptionBudget>>> byNamespace = new HashMap<>();
        Map<DisruptionBudget, List<Pod>> charged = new LinkedHashMap<>();
        for (Pod pod : pods) {
            if (pod.phase() == Pod.Phase.PENDING || pod.deletion() != null) {
                continue;
            }
            List<DisruptionBudget> budgets = byNamespace
                    .computeIfAbsent(pod.namespace(), this::budgetsIn)
                    .apply(pod);
            if (budgets.size() > 1) {
                String names =
                        budgets.stream().limit(3).map(DisruptionBudget::name).collect(Collectors.joining(", "));
                refused.add(new Obstacle(
                        pod,
                        Reason.DISRUPTION_BUDGET,
                        budgets.get(0).key().toString(),
                        "The API server evicts no pod that several disruption budgets select (" + names
                                + "). Narrow their selectors.",
                        true));
            } else if (!budgets.isEmpty() && !goesFree(pod, budgets.get(0))) {
                charged.computeIfAbsent(budgets.get(0), unused -> new ArrayList<>())
                        .add(pod);
            }
        }
        charged.forEach((budget, its) -> charge(budget, its, comesBack, mayComeBack));
    }

    /** Finds a pod's budgets by the labels that they ask for, so that many budgets do not each cost a test per pod. */
    private Function<Pod, List<DisruptionBudget>> budgetsIn(String namespace) {
        policies.doubt(ApiResource.DISRUPTION_BUDGETS, namespace).ifPresent(doubts::add);
        List<DisruptionBudget> all = policies.all(ApiResource.DISRUPTION_BUDGETS, namespace, DisruptionBudget.class);
        SelectorLookup lookup =
                new SelectorLookup(all.stream().map(DisruptionBudget::selector).toList());
        return pod -> {
            List<DisruptionBudget> found = new ArrayList<>();
            lookup.matching(pod.labels(), number -> found.add(all.get(number)));
            found.sort(Comparator.comparing(DisruptionBudget::key));
            return found;
        };
    }

    private static boolean goesFree(Pod pod, DisruptionBudget budget) {
        DisruptionBudget.Status status = budget.status();
        return !pod.isReady()
                && (budget.alwaysAllowUnhealthy()
                        || (status.desiredHealthy() > 0 && status.currentHealthy() >= status.desiredHealthy()));
    }

    /** kubectl retries, so one allowed disruption is enough for any number of pods, as long as each comes back. */
    private void charge(DisruptionBudget budget, List<Pod> pods, Predicate<Pod> comesBack, Predicate<Pod> mayComeBack) {
        DisruptionBudget.Status status = budget.status();
        boolean counted = status.observedGeneration() >= budget.generation();
        int allowed = counted ? Math.max(0, status.disruptionsAllowed()) : 0;
        List<Pod> worstFirst = pods.stream()
                .sorted(Comparator.<Pod, Boolean>comparing(comesBack::test).thenComparing(Pod::key))
                .toList();
        if (allowed >= pods.size() || (allowed > 0 && comesBack.test(worstFirst.get(allowed - 1)))) {
            return;
        }
        String lead = "Disruption budget " + budget.name();
        String why;
        if (!counted) {
            why = lead
                    + " has not been counted by its controller, and so allows no eviction. Read its conditions: over pods of a Job or of no controller, only a whole minAvailable can be counted.";
        } else if (allowed > 0) {
            why = lead + " allows " + Text.count(allowed, "eviction")
                    + ", and no more until those pods run again, which they would not.";
        } else {
            why = lead + " allows no eviction: it needs " + Text.count(status.desiredHealthy(), "healthy pod")
                    + " and has " + status.currentHealthy()
                    + ". Add a replica, repair those that are not ready, or relax the budget.";
        }
        boolean sure = counted
                && (allowed > 0
                        ? pods.stream().noneMatch(mayComeBack)
                        : status.currentHealthy() >= status.expectedPods());
        worstFirst
                .subList(allowed, pods.size())
                .forEach(pod -> refused.add(
                        new Obstacle(pod, Reason.DISRUPTION_BUDGET, budget.key().toString(), why, sure)));
    }

    public List<Obstacle> refused() {
        return refused;
    }

    /** Why more may be refused, a sentence each. */
    public Set<String> doubts() {
        return doubts;
    }

    public List<String> notes() {
        return policies.isNotDumped(ApiResource.DISRUPTION_BUDGETS)
                ? List.of("The dump holds no poddisruptionbudgets, so the cluster is taken to have none.")
                : List.of();
    }
}
