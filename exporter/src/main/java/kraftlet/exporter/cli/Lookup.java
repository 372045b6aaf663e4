package kraftlet.exporter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.app.query.Cluster;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.report.Scope.Field;
import org.jspecify.annotations.Nullable;

/**
 * What {@code explain} is asked about, once the cluster has settled what an ambiguous word means.
 *
 * @param description for a message, such as "pod 'web-0' in namespace 'shop'"
 * @param mustExist whether it is an error if nothing has the name. For {@code NAMESPACE[/NAME]} it is only a warning,
 *     since scripts rely on status 0 for a namespace that is gone
 */
record Lookup(Filter filter, String description, boolean mustExist) {
    /** The kinds that kubectl has short names for. */
    enum Kind {
        POD("Pod", "po"),
        DEPLOYMENT("Deployment", "deploy"),
        STATEFULSET("StatefulSet", "sts"),
        DAEMONSET("DaemonSet", "ds"),
        REPLICASET("ReplicaSet", "rs"),
        REPLICATIONCONTROLLER("ReplicationController", "rc"),
        JOB("Job", "job"),
        INSTANCE("Instance", "instance"),
        NODE("Node", "no"),
        NAMESPACE("Namespace", "ns");

        private final String kind;
        private final String shortName;

        Kind(String kind, String shortName) {
            this.kind = kind;
            this.shortName = shortName;
        }

        String singular() {
            return kind.toLowerCase(Locale.ROOT);
        }

        /** Takes deploy, deployment, Deployments and deployment.apps alike. */
        static Optional<Kind> named(String word) {
            String name = word.toLowerCase(Locale.ROOT).replaceFirst("\\..*", "");
            return Stream.of(values())
                    .filter(one -> List.of(one.shortName, one.singular(), one.singular() + "s")
                            .contains(name))
                    .findFirst();
        }

        private Filter filter(Filter within, String name) {
            return switch (this) {
                case POD -> within.with(Field.POD, name);
                case NODE -> within.with(Field.NODE, name);
                case NAMESPACE -> within.with(Field.NAMESPACE, name);
                default -> within.with(Field.KIND, kind).with(Field.NAME, name);
            };
        }
    }

    /**
     * The command's arguments.
     *
     * @param words none, {@code A}, {@code A/B} or {@code A B}
     * @param namespace from {@code -n}
     * @param scoped whether {@code -n} or {@code -A} was given, so that no word is a namespace
     */
    record Request(List<String> words, @Nullable String namespace, boolean scoped) {
        Request {
            words = words.stream().filter(word -> !word.isEmpty()).toList();
            if (!String.join("/", words).matches("([^/]+(/[^/]+)?)?")) {
                throw new BadInputException("'" + String.join(" ", words)
                        + "' is not NAME, KIND/NAME, NAMESPACE or NAMESPACE/NAME; give one name at a time");
            }
            if (words.size() == 2 && Kind.named(words.get(0)).isEmpty()) {
                throw new BadInputException(
                        "'" + words.get(0) + "' is not a kind, such as pod or deploy; give one name at a time");
            }
            if ("".equals(namespace)) {
                throw new BadInputException("--namespace is empty");
            }
        }

        Lookup resolve(Cluster cluster) {
            Filter within = namespace == null ? Filter.ALL : Filter.ALL.with(Field.NAMESPACE, namespace);
            String where = namespace == null ? "" : " in namespace '" + namespace + "'";
            if (words.isEmpty()) {
                return new Lookup(within, namespace == null ? "" : "namespace '" + namespace + "'", scoped);
            }
            String text = String.join("/", words);
            String[] parts = text.split("/", -1);
            Filter inNamespace = Filter.ALL.with(Field.NAMESPACE, parts[0]);
            Optional<Kind> kind = Kind.named(parts[0]);
            if (parts.length == 1) {
                List<Filter> meanings =
                        new ArrayList<>(List.of(within.with(Field.NAME, text), within.with(Field.NODE, text)));
                meanings.add(scoped ? meanings.size() : 0, inNamespace);
                if (namespace != null) {
                    meanings.remove(inNamespace);
                }
                Filter found = meanings.stream()
                        .filter(filter -> exists(cluster, filter))
                        .findFirst()
                        .orElse(meanings.get(0));
                return new Lookup(found, "'" + text + "'" + where, scoped);
            }
            if (!scoped && words.size() == 1 && (kind.isEmpty() || exists(cluster, inNamespace))) {
                return new Lookup(inNamespace.with(Field.NAME, parts[1]), "'" + text + "'", false);
            }
            // Any other kind may be a custom controller's.
            Filter filter = kind.map(known -> known.filter(within, parts[1]))
                    .orElseGet(() -> within.with(Field.KIND, parts[0].replaceFirst("\\..*", ""))
                            .with(Field.NAME, parts[1]));
            return new Lookup(filter, kind.map(Kind::singular).orElse(parts[0]) + " '" + parts[1] + "'" + where, true);
        }

        /** An exporter of version 0.1 does not say, and takes every word for a namespace. */
        private static boolean exists(Cluster cluster, Filter filter) {
            return !Boolean.FALSE.equals(cluster.report(filter).exists());
        }
    }
}
