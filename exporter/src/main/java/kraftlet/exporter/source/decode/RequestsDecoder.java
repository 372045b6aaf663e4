package kraftlet.exporter.source.decode;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import kraftlet.exporter.model.Resources;

/** Works out the resources that the scheduler counts for a pod. */
final class RequestsDecoder {
    private RequestsDecoder() {}

    static boolean isSidecar(Fields initContainer) {
        return initContainer.text("restartPolicy").equals("Always");
    }

    static Resources decode(Fields spec, Fields status) {
        Map<String, BigDecimal> sidecars = new HashMap<>();
        Map<String, BigDecimal> initPeak = new HashMap<>();
        for (Fields container : spec.objects("initContainers")) {
            if (isSidecar(container)) {
                add(sidecars, held(container, status, "initContainerStatuses"));
            } else {
                // An init container runs beside the sidecars that started before it.
                Map<String, BigDecimal> running = asked(container);
                add(running, sidecars);
                raise(initPeak, running);
            }
        }
        Map<String, BigDecimal> total = new HashMap<>(sidecars);
        for (Fields container : spec.objects("containers")) {
            add(total, held(container, status, "containerStatuses"));
        }
        raise(total, initPeak);
        spec.object("resources").quantities("requests").forEach((name, podLevel) -> {
            if (name.equals(Resources.CPU) || name.equals(Resources.MEMORY) || name.startsWith("hugepages-")) {
                total.put(name, podLevel);
            }
        });
        add(total, spec.quantities("overhead"));
        total.put(Resources.PODS, BigDecimal.ONE);
        return Resources.of(total);
    }

    /** A limit without a request is the request, as the API server would fill it in. */
    private static Map<String, BigDecimal> asked(Fields container) {
        Fields resources = container.object("resources");
        Map<String, BigDecimal> asked = resources.quantities("limits");
        asked.putAll(resources.quantities("requests"));
        return asked;
    }

    /** While a container is being resized in place, it holds the larger of what it had and what it asks for. */
    private static Map<String, BigDecimal> held(Fields container, Fields status, String statuses) {
        for (Fields reported : status.objects(statuses)) {
            if (reported.has("resources") && reported.text("name").equals(container.text("name"))) {
                Map<String, BigDecimal> held = reported.object("resources").quantities("requests");
                raise(held, reported.quantities("allocatedResources"));
                if (!status.condition("PodResizePending").text("reason").equals("Infeasible")) {
                    raise(held, asked(container));
                }
                return held;
            }
        }
        return asked(container);
    }

    private static void add(Map<String, BigDecimal> total, Map<String, BigDecimal> more) {
        more.forEach((name, amount) -> total.merge(name, amount, BigDecimal::add));
    }

    private static void raise(Map<String, BigDecimal> total, Map<String, BigDecimal> floor) {
        floor.forEach((name, amount) -> total.merge(name, amount, BigDecimal::max));
    }
}
