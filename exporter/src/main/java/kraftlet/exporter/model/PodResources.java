package kraftlet.exporter.model;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The requests and limits that a pod states, and their sums as the scheduler makes them.
 *
 * @param containers init containers first
 * @param podLevel those of the pod as a whole
 */
public record PodResources(List<Stated> containers, Stated podLevel, Map<String, BigDecimal> overhead) {
    public static final PodResources NONE =
            new PodResources(List.of(), new Stated(false, Map.of(), Map.of()), Map.of());

    /**
     * What a container, or the pod as a whole, states.
     *
     * @param init whether it ends before the next container starts. A sidecar does not
     */
    public record Stated(boolean init, Map<String, BigDecimal> requests, Map<String, BigDecimal> limits) {
        /** A limit without a request is the request, as the API server would fill it in. */
        public Map<String, BigDecimal> asked() {
            return overlay(limits, requests);
        }

        private Map<String, BigDecimal> committed() {
            return overlay(requests, limits);
        }

        public boolean isEmpty() {
            return requests.isEmpty() && limits.isEmpty();
        }
    }

    /** With the pod's own slot. */
    public Resources requests() {
        Map<String, BigDecimal> total = requestsByName();
        total.put(Resources.PODS, BigDecimal.ONE);
        return Resources.of(total);
    }

    /** A new map, with an entry for each resource that is stated, even as zero. */
    public Map<String, BigDecimal> requestsByName() {
        Map<String, BigDecimal> total = ofContainers(Stated::asked);
        // The API server makes a pod-level limit the request where neither the pod nor a container has one.
        podLevel.limits.forEach(total::putIfAbsent);
        override(total, podLevel.requests);
        add(total, overhead);
        return total;
    }

    public Resources limits() {
        return Resources.of(limitsByName());
    }

    public Map<String, BigDecimal> limitsByName() {
        Map<String, BigDecimal> total = ofContainers(Stated::limits);
        override(total, podLevel.limits);
        overhead.forEach((name, amount) -> total.computeIfPresent(name, (unused, limit) -> limit.add(amount)));
        return total;
    }

    /** The limits, with a container's request wherever it sets no limit. */
    public Resources committed() {
        Map<String, BigDecimal> total = ofContainers(Stated::committed);
        podLevel.requests.forEach((name, amount) -> total.merge(name, amount, BigDecimal::max));
        override(total, podLevel.limits);
        add(total, overhead);
        return Resources.of(total);
    }

    /** The most that the containers need at any one time, in a new map. */
    public Map<String, BigDecimal> ofContainers(Function<Stated, Map<String, BigDecimal>> amounts) {
        Map<String, BigDecimal> total = new HashMap<>();
        Map<String, BigDecimal> initPeak = new HashMap<>();
        for (Stated container : containers) {
            if (container.init) {
                // An init container runs beside the sidecars that started before it.
                amounts.apply(container)
                        .forEach((name, amount) -> initPeak.merge(
                                name, amount.add(total.getOrDefault(name, BigDecimal.ZERO)), BigDecimal::max));
            } else {
                add(total, amounts.apply(container));
            }
        }
        initPeak.forEach((name, amount) -> total.merge(name, amount, BigDecimal::max));
        return total;
    }

    /** The entries of both, and those of {@code above} where both have one. */
    public static Map<String, BigDecimal> overlay(Map<String, BigDecimal> below, Map<String, BigDecimal> above) {
        if (above.keySet().containsAll(below.keySet())) {
            return above;
        }
        Map<String, BigDecimal> both = new HashMap<>(below);
        both.putAll(above);
        return both;
    }

    private static void override(Map<String, BigDecimal> total, Map<String, BigDecimal> podLevel) {
        podLevel.forEach((name, amount) -> {
            if (name.equals(Resources.CPU) || name.equals(Resources.MEMORY) || name.startsWith("hugepages-")) {
                total.put(name, amount);
            }
        });
    }

    private static void add(Map<String, BigDecimal> total, Map<String, BigDecimal> more) {
        more.forEach((name, amount) -> total.merge(name, amount, BigDecimal::add));
    }
}
