package kraftlet.exporter.source.kinds;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.HostPort;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Requirement.Operator;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** Decodes what one pod asks of a node. */
record ConstraintsDecoder(Pool pool, String namespace, Map<String, String> labels) {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    private static final Schema POD_AFFINITY = Schema.EMPTY.objects(
            1,
            REQUIRED,
            Schema.EMPTY
                    .object(1, "labelSelector", SelectorDecoder.LABEL_SELECTOR)
                    .texts(2, "namespaces")
                    .text(3, "topologyKey")
                    .object(4, "namespaceSelector", SelectorDecoder.LABEL_SELECTOR)
                    .texts(5, "matchLabelKeys")
                    .texts(6, "mismatchLabelKeys"));

    static final Schema AFFINITY = Schema.EMPTY
            .object(1, "nodeAffinity", Schema.EMPTY.object(1, REQUIRED, SelectorDecoder.NODE_SELECTOR))
            .object(2, "podAffinity", POD_AFFINITY)
            .object(3, "podAntiAffinity", POD_AFFINITY);
    static final Schema SPREAD = Schema.EMPTY
            .integer(1, "maxSkew")
            .text(2, "topologyKey")
            .text(3, "whenUnsatisfiable")
            .object(4, "labelSelector", SelectorDecoder.LABEL_SELECTOR)
            .integer(5, "minDomains")
            .text(6, "nodeAffinityPolicy")
            .text(7, "nodeTaintsPolicy")
            .texts(8, "matchLabelKeys");
    static final Schema TOLERATION =
            Schema.EMPTY.text(1, "key").text(2, "operator").text(3, "value").text(4, "effect");
    static final Schema PORT = Schema.EMPTY
            .integer(2, "hostPort")
            .integer(3, "containerPort")
            .text(4, "protocol")
            .text(5, "hostIP");

    Constraints decode(Fields spec, Resources requests) {
        Fields affinity = spec.object("affinity");
        NodeAffinity nodes = SelectorDecoder.nodeAffinity(affinity.object("nodeAffinity"), REQUIRED, true)
                .and(SelectorDecoder.equalities(spec, "nodeSelector"));
        Constraints constraints = new Constraints(
                nodes,
                spec.each("tolerations", ConstraintsDecoder::toleration),
                requests,
                hostPorts(spec),
                affinity.object("podAffinity").each(REQUIRED, this::term),
                affinity.object("podAntiAffinity").each(REQUIRED, this::term),
                spread(spec),
                spec.each("schedulingGates", gate -> gate.text("name")),
                spec.text("schedulerName", Constraints.DEFAULT_SCHEDULER));
        return pool.share(constraints, this::withSharedParts);
    }

    private Constraints withSharedParts(Constraints whole) {
        return new Constraints(
                pool.share(whole.nodeAffinity()),
                pool.share(whole.tolerations()),
                pool.share(whole.requests()),
                pool.share(whole.hostPorts()),
                pool.share(whole.affinity()),
                pool.share(whole.antiAffinity()),
                pool.share(whole.spread()),
                whole.gates(),
                pool.share(whole.schedulerName()));
    }

    static Toleration toleration(Fields toleration) {
        return new Toleration(
                toleration.text("key"),
                toleration.text("operator"),
                toleration.text("value"),
                toleration.text("effect"));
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
        Set<String> folded = new HashSet<>();
        written.requirements().forEach(requirement -> folded.add(requirement.key()));
        Predicate<String> unfolded = key -> !folded.contains(key);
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
