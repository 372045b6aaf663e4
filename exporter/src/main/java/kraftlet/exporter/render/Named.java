package kraftlet.exporter.render;

import static java.util.stream.Collectors.toSet;
import static kraftlet.exporter.report.Scope.Field.KIND;
import static kraftlet.exporter.report.Scope.Field.NAME;
import static kraftlet.exporter.report.Scope.Field.NAMESPACE;
import static kraftlet.exporter.report.Scope.Field.NODE;
import static kraftlet.exporter.report.Scope.Field.POD;
import static kraftlet.exporter.report.Scope.Field.PROJECT;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Scope;

/** Looks up the objects that a filter names. A healthy one has no finding, and nor has a misspelt name. */
final class Named {
    private Named() {}

    static boolean isIn(Scope scope) {
        return Stream.of(PROJECT, NAMESPACE, NAME, POD, NODE).anyMatch(scope.filters()::containsKey);
    }

    static boolean exists(Scope scope, Inventory inventory) {
        Map<Scope.Field, String> filters = scope.filters();
        if (filters.containsValue("")) {
            return false;
        }
        String node = filters.get(NODE);
        String pod = filters.get(POD);
        Scope place = new Scope(scope.project(), scope.namespace(), "");
        return (node == null
                        || inventory.nodes().stream().anyMatch(one -> one.name().equals(node)))
                && (pod == null || inventory.pods().stream().anyMatch(one -> is(one.key(), scope.namespace(), pod)))
                && (scope.name().isEmpty() || hasObject(scope, inventory))
                && (place.equals(Scope.ALL) || place.existsIn(inventory));
    }

    /** The pods of the named controller. Those that are instances have findings under their own names, not the controller's. */
    static Set<Key> podsOf(Scope scope, Inventory inventory) {
        return inventory.pods().stream()
                .filter(pod -> names(
                                scope,
                                pod.workload().kind(),
                                new Key(pod.namespace(), pod.workload().name()))
                        || (pod.owner() != null
                                && names(
                                        scope,
                                        pod.owner().kind(),
                                        new Key(pod.namespace(), pod.owner().name()))))
                .map(Pod::key)
                .collect(toSet());
    }

    private static boolean hasObject(Scope scope, Inventory inventory) {
        return inventory.instances().stream().anyMatch(instance -> names(scope, "Instance", instance.key()))
                || inventory.controllers().stream()
                        .anyMatch(controller -> names(scope, controller.kind(), controller.key()))
                || inventory.pods().stream().anyMatch(pod -> names(scope, "Pod", pod.key()))
                || !podsOf(scope, inventory).isEmpty();
    }

    private static boolean names(Scope scope, String kind, Key key) {
        return is(key, scope.namespace(), scope.name())
                && scope.exact().getOrDefault(KIND, kind).equalsIgnoreCase(kind);
    }

    private static boolean is(Key key, String namespace, String name) {
        return key.name().equals(name)
                && (namespace.isEmpty() || key.namespace().equals(namespace));
    }
}
