package kraftlet.exporter.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kraftlet.exporter.app.query.Cluster;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.lookup.Match;
import kraftlet.exporter.render.lookup.Meanings;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;

/**
 * What {@code explain} is asked about. A word can mean several things, and the cluster settles which.
 *
 * @param words none, {@code A}, {@code A/B} or {@code A B}
 * @param within the filters that options gave
 * @param scoped whether {@code -n} or {@code -A} was given, so that a word is a kind or a name before it is a namespace
 */
record Lookup(List<String> words, Scope within, boolean scoped) {
    /** The kinds that can stand before a name, with kubectl's short names. */
    enum Prefix {
        POD("Pod", "po"),
        DEPLOYMENT("Deployment", "deploy"),
        STATEFULSET("StatefulSet", "sts"),
        DAEMONSET("DaemonSet", "ds"),
        REPLICASET("ReplicaSet", "rs"),
        REPLICATIONCONTROLLER("ReplicationController", "rc"),
        JOB("Job", "job"),
        INSTANCE("Instance", "instance"),
        WORKLOADDEPLOYMENT("WorkloadDeployment", "workloaddeployment"),
        WORKLOAD("Workload", "workload"),
        PROJECT("Project", "project"),
        NODE("Node", "no"),
        NAMESPACE("Namespace", "ns");

        private final String kind;
        private final String shortName;

        Prefix(String kind, String shortName) {
            this.kind = kind;
            this.shortName = shortName;
        }

        String singular() {
            return kind.toLowerCase(Locale.ROOT);
        }

        /** Takes deploy, deployment, Deployments and deployment.apps alike. */
        static Optional<Prefix> named(String word) {
            String name = word.toLowerCase(Locale.ROOT).replaceFirst("\\..*", "");
            return Stream.of(values())
                    .filter(one -> List.of(one.shortName, one.singular(), one.singular() + "s")
                            .contains(name))
                    .findFirst();
        }

        private Scope scope(Scope within, String name) {
            Field field = switch (this) {
                case POD, NODE, NAMESPACE, WORKLOAD, PROJECT -> Field.valueOf(name());
                default -> Field.NAME;
            };
            if (within.has(field) && !within.value(field).equals(name)) {
                throw new BadInputException("--" + field.label() + " and " + singular() + "/" + name + " disagree");
            }
            return (field == Field.NAME ? within.with(Field.KIND, kind) : within).with(field, name);
        }
    }

    /** One meaning, and what the cluster says of it. */
    record Answer(Filter filter, ReportView view) {
        Set<String> stuck() {
            return view.findings().stream()
                    .map(finding -> finding.kind() + " " + finding.key())
                    .collect(toSet());
        }

        boolean isFound() {
            return Boolean.TRUE.equals(view.has(filter));
        }

        /** Why it was not found, in one line. */
        String notFound(String what) {
            if (!view.certainty().known()) {
                return withCoverage("whether the cluster has " + what + " is not known: " + view.whyUnknown());
            }
            return withCoverage(
                    view.has(filter) == null
                            ? "nothing of " + what + " is stuck, but this exporter is too old to say whether it exists"
                            : "the cluster has nothing that matches " + what + Match.offer(view.nearest()));
        }

        private String withCoverage(String message) {
            return sentences(message, Stream.ofNullable(view.certainty().coverage()));
        }
    }

    Lookup {
        words = words.stream().filter(word -> !word.isEmpty()).toList();
        if (!String.join("/", words).matches("([^/]+(/[^/]+)?)?")) {
            throw new BadInputException("'" + String.join(" ", words)
                    + "' is not NAME, KIND/NAME, NAMESPACE or NAMESPACE/NAME; give one name at a time");
        }
        if (words.size() == 2 && Prefix.named(words.get(0)).isEmpty()) {
            throw new BadInputException(
                    "'" + words.get(0) + "' is not a kind, such as pod or deploy; give one name at a time");
        }
    }

    /** The likeliest meaning that the cluster has. {@code warn} is told of any other under which something is stuck. */
    Answer ask(Cluster cluster, Consumer<String> warn) {
        List<Answer> answers = new ArrayList<>();
        for (Scope meaning : meanings(cluster)) {
            // An older exporter, which sends no match, refuses that filter.
            if (!meaning.has(Field.UPSTREAM) || answers.get(0).view.match() != null) {
                Filter filter = new Filter(meaning, "");
                answers.add(new Answer(filter, cluster.report(filter)));
            }
        }
        List<Answer> found = answers.stream().filter(Answer::isFound).toList();
        if (found.isEmpty()) {
            return answers.stream()
                    .filter(answer -> !isAboutThePlace(answer))
                    .min(Comparator.comparing(answer -> answer.view.has(answer.filter) != null))
                    .orElse(answers.get(0));
        }
        // Scripts name namespaces, and must not be handed another tenant's workload of the same name.
        Answer chosen = answers.get(0).isFound()
                        && !scoped
                        && found.get(0).filter.scope().has(Field.NAMESPACE)
                ? found.get(0)
                : found.stream()
                        .min(Comparator.comparing(answer -> answer.view.matching() == 0))
                        .orElseThrow();
        Set<String> shown = chosen.stuck();
        found.stream()
                .filter(other -> !shown.containsAll(other.stuck()))
                .forEach(other -> warn.accept(describe(other.filter.scope()) + " is something else, with "
                        + other.view.matching() + " stuck"));
        return chosen;
    }

    /** For {@code harbor/typo} read as a namespace, the nearest name is the project {@code harbor}, which is no help. */
    private boolean isAboutThePlace(Answer answer) {
        return answer.view.nearest().stream().anyMatch(name -> text().startsWith(name.name() + "/"));
    }

    private List<Scope> meanings(Cluster cluster) {
        List<Scope> meanings = ofWords(cluster);
        // Beside a project or a workload, -n may be the namespace as its owner knows it.
        if (within.has(Field.NAMESPACE) && (within.has(Field.PROJECT) || within.has(Field.WORKLOAD))) {
            return Stream.concat(
                            meanings.stream(),
                            meanings.stream()
                                    .map(one -> one.without(Field.NAMESPACE)
                                            .with(Field.UPSTREAM, within.value(Field.NAMESPACE))))
                    .toList();
        }
        return meanings;
    }

    private List<Scope> ofWords(Cluster cluster) {
        String[] parts = text().split("/", -1);
        if (words.isEmpty()) {
            return List.of(within);
        }
        if (parts.length == 1) {
            return Meanings.of(text(), within).stream()
                    .sorted(Comparator.comparing(
                            one -> scoped && !within.has(Field.NAMESPACE) && one.has(Field.NAMESPACE)))
                    .toList();
        }
        Optional<Prefix> prefix = Prefix.named(parts[0]);
        if (!scoped && words.size() == 1 && (prefix.isEmpty() || hasNamespace(cluster, parts[0]))) {
            return Meanings.of(text(), within);
        }
        // Any other kind may be a custom controller's.
        return List.of(prefix.map(known -> known.scope(within, parts[1]))
                .orElseGet(() -> within.with(Field.KIND, parts[0].replaceFirst("\\..*", ""))
                        .with(Field.NAME, parts[1])));
    }

    /** The first release does not say, and takes every word for a namespace. */
    private static boolean hasNamespace(Cluster cluster, String name) {
        return !Boolean.FALSE.equals(
                cluster.report(Filter.ALL.with(Field.NAMESPACE, name)).exists());
    }

    private String text() {
        return String.join("/", words);
    }

    /** What was asked for, such as "pod 'web-0' in namespace 'shop'". */
    String description() {
        String[] parts = text().split("/", -1);
        String what = parts.length == 1
                ? "'" + text() + "'"
                : Prefix.named(parts[0])
                        .map(prefix -> prefix.singular() + " '" + parts[1] + "'")
                        .orElse("'" + text() + "'");
        String where = describe(within);
        return words.isEmpty() ? where : what + (where.isEmpty() ? "" : " in " + where);
    }

    /** Its names, the narrowest first: "workload 'shop' in project 'harbor'". */
    static String describe(Scope scope) {
        return Stream.of(Field.NAME, Field.WORKLOAD, Field.NODE, Field.NAMESPACE, Field.UPSTREAM, Field.PROJECT)
                .filter(scope::has)
                .map(field -> field.label() + " '" + scope.value(field) + "'")
                .collect(joining(" in "));
    }

    /** A message that may lack its full stop, and the sentences that follow it. */
    static String sentences(String message, Stream<String> more) {
        return more.reduce(message, (first, next) -> first + (first.matches("(?s).*[.?]") ? " " : ". ") + next);
    }
}
