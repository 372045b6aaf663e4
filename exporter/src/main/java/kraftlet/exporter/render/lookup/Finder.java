package kraftlet.exporter.render.lookup;

import static kraftlet.exporter.report.Scope.Field.KIND;
import static kraftlet.exporter.report.Scope.Field.LOCATION;
import static kraftlet.exporter.report.Scope.Field.NAME;
import static kraftlet.exporter.report.Scope.Field.NAMESPACE;
import static kraftlet.exporter.report.Scope.Field.NODE;
import static kraftlet.exporter.report.Scope.Field.POD;
import static kraftlet.exporter.report.Scope.Field.PROJECT;
import static kraftlet.exporter.report.Scope.Field.UPSTREAM;
import static kraftlet.exporter.report.Scope.Field.WORKLOAD;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.WorkloadDeployment;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;

/** Looks up the names in a scope among a cluster's objects. A healthy one has no finding, and nor has a misspelt name. */
public record Finder(Inventory inventory, List<RuntimeSpec> runtimes, List<Finding> findings) {
    /** The filters that name something, the widest first. */
    private static final List<Field> NAMING = List.of(PROJECT, UPSTREAM, NAMESPACE, NODE, WORKLOAD, NAME, POD);

    public static boolean namesSomething(Scope scope) {
        return NAMING.stream().anyMatch(scope::has);
    }

    /** Whether it has no filter that could hide a finding of what it names. */
    public static boolean namesOnly(Scope scope) {
        return only(scope, KIND).equals(scope);
    }

    /** The value of its narrowest name, or empty. */
    public static String title(Scope scope) {
        return NAMING.stream().filter(scope::has).map(scope::value).reduce("", (wider, narrower) -> narrower);
    }

    /** The findings in the scope. A controller's name finds those of what it made too, which instances have under their own names. */
    public Predicate<Finding> findingsOf(Scope scope) {
        if (!scope.has(NAME) && !scope.has(WORKLOAD)) {
            return scope;
        }
        Set<Key> made = members(scope).keys();
        Scope rest = (scope.has(NAME) ? scope.without(NAME).without(KIND) : scope).without(WORKLOAD);
        return scope.or(rest.and(finding -> (finding.tenancy() != null && made.contains(finding.key()))
                || finding.pods().stream()
                        .anyMatch(pod -> made.contains(new Key(finding.key().namespace(), pod)))));
    }

    /** Whether a namespace is within the scope. */
    public Predicate<String> namespaces(Scope scope) {
        return Members.place(scope, inventory);
    }

    public boolean exists(Scope scope) {
        return exists(scope, members(scope));
    }

    /** For a scope that names something. */
    public Match match(Scope scope) {
        Members members = members(scope);
        if (exists(scope, members)) {
            long projects = scope.has(WORKLOAD) ? projects(members) : 1;
            return new Tally(members, findings).match(title(scope), scope.has(NAME) || scope.has(POD), projects);
        }
        Field missing = firstMissing(scope);
        // One tenant's slip is not answered with the names of another.
        Scope within =
                scope.has(PROJECT) && missing != PROJECT ? Scope.ALL.with(PROJECT, scope.value(PROJECT)) : Scope.ALL;
        return new Match(null, 0, 0, Nearest.to(scope.value(missing), names(within)));
    }

    /** The scope, with each name that differs only in case from one that exists spelt as that one. */
    public Scope respelt(Scope scope) {
        Scope spelt = scope;
        for (Field field : NAMING) {
            if (scope.has(field) && !exists(Scope.ALL.with(field, scope.value(field)))) {
                spelt = spelt.with(
                        field,
                        names(Scope.ALL)
                                .filter(name -> name.name().equalsIgnoreCase(scope.value(field))
                                        && name.field() == (field == POD ? NAME : field))
                                .map(Name::name)
                                .findFirst()
                                .orElse(scope.value(field)));
            }
        }
        return spelt;
    }

    /** Two customers may call their workloads the same. */
    private long projects(Members members) {
        Set<String> used = members.keys().stream().map(Key::namespace).collect(Collectors.toSet());
        return inventory.namespaces().stream()
                .filter(one -> used.contains(one.name()))
                .map(Namespace::project)
                .distinct()
                .count();
    }

    private Members members(Scope scope) {
        return new Members(scope, inventory, runtimes);
    }

    private boolean exists(Scope scope, Members members) {
        if (!members.isEmpty()) {
            return true;
        }
        if (scope.has(LOCATION)) {
            return exists(scope.without(LOCATION));
        }
        if (scope.has(NAME) || scope.has(POD) || scope.has(WORKLOAD)) {
            // An owner whose kind is not read is known only by its finding.
            return findings.stream().anyMatch(only(scope, KIND));
        }
        boolean placed = scope.has(PROJECT) || scope.has(UPSTREAM) || scope.has(NAMESPACE);
        return (!scope.has(NODE) || hasNode(scope.value(NODE)))
                && (!placed
                        || Stream.concat(
                                        inventory.namespaces().stream().map(Namespace::name),
                                        inventory.pods().stream().map(Pod::namespace))
                                .anyMatch(namespaces(scope)));
    }

    private boolean hasNode(String name) {
        return inventory.nodes().stream().anyMatch(node -> node.name().equals(name))
                || inventory.isUnreadable(ApiResource.NODES, Key.of(name));
    }

    /** The scope's names, and that one other filter. */
    private static Scope only(Scope scope, Field other) {
        return scope.filters().keySet().stream()
                .filter(field -> field != other && !NAMING.contains(field))
                .reduce(scope, Scope::without, (first, second) -> second);
    }

    /** The widest name that nothing has within those before it. */
    private Field firstMissing(Scope scope) {
        List<Field> named = NAMING.stream().filter(scope::has).toList();
        Scope wider = Scope.ALL;
        for (Field field : named.subList(0, named.size() - 1)) {
            wider = wider.with(field, scope.value(field));
            if (!exists(wider)) {
                return field;
            }
        }
        return named.get(named.size() - 1);
    }

    /** The owners' names come first, and those of single pods last. */
    private Stream<Name> names(Scope within) {
        Predicate<String> inPlace = namespaces(within);
        boolean whole = !within.has(PROJECT);
        List<Instance> instances = within(inPlace, inventory.instances());
        List<WorkloadDeployment> deployments = within(inPlace, Members.deployments(inventory));
        List<Pod> pods = within(inPlace, inventory.pods());
        List<Namespace> namespaces = whole ? inventory.namespaces() : List.of();
        return Stream.of(
                        Stream.concat(
                                        deployments.stream().map(WorkloadDeployment::spec),
                                        instances.stream().map(Instance::spec))
                                .map(spec -> Name.of(WORKLOAD, spec.workload())),
                        namespaces.stream()
                                .filter(one -> !one.project().equals(one.name()))
                                .map(one -> Name.of(PROJECT, one.project())),
                        // A dump may lack the Namespaces.
                        Stream.concat(
                                        namespaces.stream().map(Namespace::name),
                                        pods.stream().map(Pod::namespace))
                                .distinct()
                                .map(namespace -> Name.of(NAMESPACE, namespace)),
                        inventory.nodes().stream().filter(node -> whole).map(node -> Name.of(NODE, node.name())),
                        instances.stream().map(one -> Name.of("instance", one.key())),
                        deployments.stream().map(one -> Name.of("workloaddeployment", one.key())),
                        within(inPlace, inventory.controllers()).stream().map(one -> Name.of(one.kind(), one.key())),
                        pods.stream()
                                .map(Pod::controller)
                                .filter(Objects::nonNull)
                                .map(one -> Name.of(one.kind(), one.key())),
                        pods.stream().map(pod -> Name.of("pod", pod.key())))
                .flatMap(Function.identity())
                .filter(name -> !name.name().isEmpty());
    }

    private static <T extends ClusterObject> List<T> within(Predicate<String> namespaces, List<T> objects) {
        return objects.stream()
                .filter(one -> namespaces.test(one.key().namespace()))
                .toList();
    }
}
