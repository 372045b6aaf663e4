package kraftlet.exporter.source.kinds;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.PodResources;
import kraftlet.exporter.model.PodResources.Stated;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/** Reads one pod's requests and limits. */
final class RequestsDecoder {
    static final Schema RESOURCES = Schema.EMPTY.quantities(1, "limits").quantities(2, "requests");

    /** What a pod's status says that the pod as a whole holds. */
    static final Schema STATUS =
            Schema.EMPTY.quantities(19, "allocatedResources").object(20, "resources", RESOURCES);

    private final Fields spec;
    private final Fields status;
    private final PodResources stated;

    RequestsDecoder(Fields spec, Fields status) {
        this.spec = spec;
        this.status = status;
        List<Stated> containers =
                new ArrayList<>(spec.each("initContainers", container -> stated(container, !isSidecar(container))));
        containers.addAll(spec.each("containers", container -> stated(container, false)));
        stated = new PodResources(containers, stated(spec, false), spec.quantities("overhead"));
    }

    static boolean isSidecar(Fields initContainer) {
        return initContainer.text("restartPolicy").equals("Always");
    }

    private static Stated stated(Fields parent, boolean init) {
        Fields resources = parent.object("resources");
        return new Stated(init, resources.quantities("requests"), resources.quantities("limits"));
    }

    PodResources stated() {
        return stated;
    }

    Resources limits() {
        return stated.limits();
    }

    Resources committed() {
        return stated.committed();
    }

    /** What the scheduler counts, with the pod's own slot. */
    Resources requests() {
        Map<String, Fields> resized = new HashMap<>();
        for (String statuses : List.of("initContainerStatuses", "containerStatuses")) {
            for (Fields reported : status.objects(statuses)) {
                if (reported.has("resources")) {
                    resized.putIfAbsent(reported.text("name"), reported);
                }
            }
        }
        boolean wholeResized = !stated.podLevel().requests().isEmpty() && status.has("resources");
        if (resized.isEmpty() && !wholeResized) {
            return stated.requests();
        }
        Fields resize = Metadata.find(status.objects("conditions"), "PodResizePending");
        boolean infeasible = resize != null && resize.text("reason").equals("Infeasible");
        List<Stated> held = new ArrayList<>();
        for (String field : List.of("initContainers", "containers")) {
            for (Fields container : spec.objects(field)) {
                Stated asked = stated.containers().get(held.size());
                // Taken out, so that containers which share a name in a broken dump cannot each read it again.
                Fields reported = asked.init() ? null : resized.remove(container.text("name"));
                held.add(reported == null ? asked : held(asked, reported, infeasible));
            }
        }
        return new PodResources(
                        held,
                        wholeResized ? held(stated.podLevel(), status, infeasible) : stated.podLevel(),
                        stated.overhead())
                .requests();
    }

    /** While something is being resized in place, it holds the larger of what it had and what it asks for. */
    private static Stated held(Stated asked, Fields reported, boolean infeasible) {
        Map<String, BigDecimal> held = reported.object("resources").quantities("requests");
        raise(held, reported.quantities("allocatedResources"));
        if (!infeasible) {
            raise(held, asked.asked());
        }
        return new Stated(false, held, Map.of());
    }

    private static void raise(Map<String, BigDecimal> total, Map<String, BigDecimal> least) {
        least.forEach((name, amount) -> total.merge(name, amount, BigDecimal::max));
    }
}
