package kraftlet.exporter.source.decode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.HostPort;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Requirement.Operator;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.Toleration;

/** Decodes what one pod asks of a node. */
record ConstraintsDecoder(Pool pool, String namespace, Map<String, String> labels) {
    static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    Constraints decode(Fields spec, Fields status) {
        Fields affinity = spec.object("affinity");
        NodeAffinity nodes = SelectorDecoder.nodeAffinity(affinity.object("nodeAffinity"), REQUIRED, true)
                .and(SelectorDecoder.equalities(spec, "nodeSelector"));
        return pool.share(new Constraints(
                pool.share(nodes),
                pool.share(spec.each(
                        "tolerations",
                        t -> new Toleration(t.text("key"), t.text("operator"), t.text("value"), t.text("effect")))),
                pool.share(RequestsDecoder.decode(spec, status)),
                pool.share(hostPorts(spec)),
                pool.share(affinity.object("podAffinity").each(REQUIRED, this::term)),
                pool.share(affinity.object("podAntiAffinity").each(REQUIRED, this::term)),
                pool.share(spread(spec)),
                spec.each("schedulingGates", gate -> gate.text("name")),
                pool.share(spec.text("schedulerName", Constraints.DEFAULT_SCHEDULER))));
    }

    private static List<HostPort> hostPorts(Fields spec) {
        List<Fields> containers = new ArrayList<>(spec.objects("initContainers"));
        containers.removeIf(container -> !RequestsDecoder.isSidecar(container));
        containers.addAll(spec.objects("containers"));
        List<HostPort> ports = new ArrayList<>();
        for (Fields container : containers) {
            for (Fields port : container.objects("ports")) {
                int number = port.integer("hostPort", 0);
                if (number == 0 && spec.flag("hostNetwork")) {
                    number = port.integer("containerPort", 0);
                }
                if (number > 0) {
                    ports.add(new HostPort(
                            port.text("hostIP", HostPort.ANY_ADDRESS), port.text("protocol", "TCP"), number));
                }
            }
        }
        return List.copyOf(ports);
    }

    private AffinityTerm term(Fields term) {
        Selector written = SelectorDecoder.labelSelector(term, "labelSelector");
        // The API server folds these keys into the selector when the pod is made; only an unfolded one is added here.
        Predicate<String> unfolded =
                key -> written.requirements().stream().noneMatch(r -> r.key().equals(key));
        Selector selector = written.and(ownLabels(term.texts("matchLabelKeys"), unfolded, Operator.IN))
                .and(ownLabels(term.texts("mismatchLabelKeys"), unfolded, Operator.NOT_IN));
        Selector namespaceSelector =
                term.has("namespaceSelector") ? SelectorDecoder.labelSelector(term, "namespaceSelector") : null;
        List<String> namespaces = term.texts("namespaces");
        return new AffinityTerm(
                selector,
                namespaces.isEmpty() && namespaceSelector == null ? List.of(namespace) : namespaces,
                namespaceSelector,
                term.text("topologyKey"));
    }

    private List<Spread> spread(Fields spec) {
        List<Spread> hard = new ArrayList<>();
        for (Fields spread : spec.objects("topologySpreadConstraints")) {
            if (!spread.text("whenUnsatisfiable").equals("ScheduleAnyway")) {
                hard.add(new Spread(
                        spread.text("topologyKey"),
                        SelectorDecoder.labelSelector(spread, "labelSelector")
                                .and(ownLabels(spread.texts("matchLabelKeys"), key -> true, Operator.IN)),
                        spread.integer("maxSkew", 1),
                        spread.integer("minDomains", 1),
                        !spread.text("nodeAffinityPolicy").equals("Ignore"),
                        spread.text("nodeTaintsPolicy").equals("Honor")));
            }
        }
        return List.copyOf(hard);
    }

    private Selector ownLabels(List<String> keys, Predicate<String> wanted, Operator operator) {
        List<Requirement> requirements = new ArrayList<>();
        for (String key : keys) {
            String value = labels.get(key);
            if (value != null && wanted.test(key)) {
                requirements.add(new Requirement(key, operator, List.of(value)));
            }
        }
        return new Selector(requirements);
    }
}
