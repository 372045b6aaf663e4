package kraftlet.exporter.render;

import static kraftlet.exporter.diagnosis.Scope.Field.KIND;
import static kraftlet.exporter.diagnosis.Scope.Field.NAME;
import static kraftlet.exporter.diagnosis.Scope.Field.NAMESPACE;
import static kraftlet.exporter.diagnosis.Scope.Field.NODE;
import static kraftlet.exporter.diagnosis.Scope.Field.POD;
import static kraftlet.exporter.diagnosis.Scope.Field.PROJECT;

import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Scope;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;

/** Tells a healthy object from a misspelt name, neither of which has a finding. */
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
        String kind = filters.get(KIND);
        String namespace = scope.namespace();
        return (node == null
                        || inventory.nodes().stream().anyMatch(one -> one.name().equals(node)))
                && (pod == null || inventory.pods().stream().anyMatch(one -> is(one.key(), namespace, pod)))
                && (kind == null
                        || scope.name().isEmpty()
                        || ofKind(kind, inventory).anyMatch(key -> is(key, namespace, scope.name())))
                && ((scope.project() + namespace + scope.name()).isEmpty() || scope.existsIn(inventory));
    }

    private static Stream<Key> ofKind(String kind, Inventory inventory) {
        if (kind.equalsIgnoreCase("Instance")) {
            return inventory.instances().stream().map(instance -> instance.key());
        }
        return inventory.pods().stream()
                .filter(pod -> pod.workload().kind().equalsIgnoreCase(kind))
                .map(pod -> new Key(pod.namespace(), pod.workload().name()));
    }

    private static boolean is(Key key, String namespace, String name) {
        return key.name().equals(name)
                && (namespace.isEmpty() || key.namespace().equals(namespace));
    }
}
