package kraftlet.exporter.source.kinds;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/** Adds up one pod's requests and limits as the scheduler does. */
final class RequestsDecoder {
    static final Schema RESOURCES = Schema.EMPTY.quantities(1, "limits").quantities(2, "requests");

    /** What a container, or the pod as a whole, states. */
    private record Stated(
            String name, boolean sidecar, Map<String, BigDecimal> requests, Map<String, BigDecimal> limits) {
        Stated(String name, boolean sidecar, Fields resources) {
            this(name, sidecar, resources.quantities("requests"), resources.quantities("limits"));
        }

        /** A limit without a request is the request, as the API server would fill it in. */
        Map<String, BigDecimal> asked() {
            return overlay(limits, requests);
        }

        Map<String, BigDecimal> committed() {
            return overlay(requests, limits);
        }
    }

    private final List<Stated> initContainers;
    private final List<Stated> containers;
    private final Stated podLevel;
    private final Map<String, BigDecimal> overhead;
    private final Map<String, Fields> resized = new HashMap<>();
    private final boolean resizeInfeasible;

    RequestsDecoder(Fields spec, Fields status) {
        initContainers = spec.each("initContainers", container -> stated(container, isSidecar(container)));
        containers = spec.each("containers", container -> stated(container, false));
        podLevel = new Stated("", false, spec.object("resources"));
        overhead = spec.quantities("overhead");
        for (String statuses : List.of("initContainerStatuses", "containerStatuses")) {
            for (Fields reported : status.objects(statuses)) {
                if (reported.has("resources")) {
                    resized.putIfAbsent(reported.text("name"), reported);
                }
            }
        }
        Fields resize = resized.isEmpty() ? null : Metadata.find(status.objects("conditions"), "PodResizePending");
        resizeInfeasible = resize != null && resize.text("reason").equals("Infeasible");
    }

    static boolean isSidecar(Fields initContainer) {
        return initContainer.text("restartPolicy").equals("Always");
    }

    private static Stated stated(Fields container, boolean sidecar) {
        return new Stated(container.text("name"), sidecar, container.object("resources"));
    }

    /** With the pod's own slot. */
    Resources requests() {
        Map<String, BigDecimal> total = total(Stated::asked, this::held);
        // The API server makes a pod-level limit the request where neither the pod nor a container has one.
        podLevel.limits.forEach(total::putIfAbsent);
        override(total, podLevel.requests);
        add(total, overhead);
        total.put(Resources.PODS, BigDecimal.ONE);
        return Resources.of(total);
    }

    Resources limits() {
        Map<String, BigDecimal> total = total(Stated::limits, Stated::limits);
        override(total, podLevel.limits);
        overhead.forEach((name, amount) -> total.computeIfPresent(name, (unused, limit) -> limit.add(amount)));
        return Resources.of(total);
    }

    Resources committed() {
        Map<String, BigDecimal> total = total(Stated::committed, Stated::committed);
        podLevel.requests.forEach((name, amount) -> total.merge(name, amount, BigDecimal::max));
        override(total, podLevel.limits);
        add(total, overhead);
        return Resources.of(total);
    }

    private Map<String, BigDecimal> total(
            Function<Stated, Map<String, BigDecimal>> ofInit, Function<Stated, Map<String, BigDecimal>> ofRunning) {
        Map<String, BigDecimal> total = new HashMap<>();
        Map<String, BigDecimal> initPeak = new HashMap<>();
        for (Stated container : initContainers) {
            if (container.sidecar) {
                add(total, ofRunning.apply(container));
            } else {
                // An init container runs beside the sidecars that started before it.
                ofInit.apply(container)
                        .forEach((name, amount) -> initPeak.merge(
                                name, amount.add(total.getOrDefault(name, BigDecimal.ZERO)), BigDecimal::max));
            }
        }
        for (Stated container : containers) {
            add(total, ofRunning.apply(container));
        }
        raise(total, initPeak);
        return total;
    }

    /** While a container is being resized in place, it holds the larger of what it had and what it asks for. */
    private Map<String, BigDecimal> held(Stated container) {
        // Taken out, so that containers which share a name in a broken dump cannot each read it again.
        Fields reported = resized.remove(container.name);
        if (reported == null) {
            return container.asked();
        }
        Map<String, BigDecimal> held = reported.object("resources").quantities("requests");
        raise(held, reported.quantities("allocatedResources"));
        if (!resizeInfeasible) {
            raise(held, container.asked());
        }
        return held;
    }

    private static void override(Map<String, BigDecimal> total, Map<String, BigDecimal> podLevel) {
        podLevel.forEach((name, amount) -> {
            if (name.equals(Resources.CPU) || name.equals(Resources.MEMORY) || name.startsWith("hugepages-")) {
                total.put(name, amount);
            }
        });
    }

    private static Map<String, BigDecimal> overlay(Map<String, BigDecimal> below, Map<String, BigDecimal> above) {
        if (above.keySet().containsAll(below.keySet())) {
            return above;
        }
        Map<String, BigDecimal> both = new HashMap<>(below);
        both.putAll(above);
        return both;
    }

    private static void add(Map<String, BigDecimal> total, Map<String, BigDecimal> more) {
        more.forEach((name, amount) -> total.merge(name, amount, BigDecimal::add));
    }

    private static void raise(Map<String, BigDecimal> total, Map<String, BigDecimal> floor) {
        floor.forEach((name, amount) -> total.merge(name, amount, BigDecimal::max));
    }
}
