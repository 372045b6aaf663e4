package kraftlet.exporter.cli.input;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import kraftlet.exporter.config.YamlDocument;
import kraftlet.exporter.config.YamlException;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.RuntimeSpec.Size;
import kraftlet.exporter.model.RuntimeSpec.SizedBy;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Toleration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/**
 * Checks one entry of the configuration's {@code runtimes}, and fills in its defaults.
 *
 * @param path where the entry is in the document
 * @param earlier the runtimes that come before it
 */
record RuntimeSection(Keys entry, YamlDocument<?> document, String path, List<RuntimeSpec> earlier) {
    static final String SELECTOR_HINT = " must be a label selector such as key=value, in quotes if it starts with !";
    static final String NAMESPACE = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";

    private static final String NAME = "[A-Za-z0-9][-A-Za-z0-9_.]{0,62}";
    private static final String NAME_HINT = "name must be at most 63 letters, digits, '-', '_' or '.'";

    record Keys(
            @Nullable String name,
            @Nullable String nodeSelector,
            @Nullable String podSelector,
            @Nullable List<@Nullable String> instanceClasses,
            @Nullable String agent,
            @Nullable String nodePrefix,
            @Nullable List<@Nullable TolerationEntry> tolerations,
            @Nullable List<@Nullable SizeEntry> sizes,
            @Nullable String sizedBy,
            @Nullable Object overcommit,
            @Nullable String startObjective) {}

    /** {@code tolerationSeconds} has no bearing on placement. It is taken so that a pod's tolerations can be pasted in. */
    record TolerationEntry(
            @Nullable String key,
            @Nullable String operator,
            @Nullable String value,
            @Nullable String effect,
            @Nullable Long tolerationSeconds) {}

    record SizeEntry(
            @Nullable String name,
            @Nullable String cpu,
            @Nullable String memory) {}

    RuntimeSpec read() {
        RuntimeSpec defaults = identity();
        return new RuntimeSpec(
                defaults.name(),
                defaults.nodeSelector(),
                defaults.podSelector(),
                defaults.instanceClasses(),
                entry.agent == null ? defaults.agent() : agent(entry.agent),
                entry.nodePrefix == null ? defaults.nodePrefix() : nodePrefix(entry.nodePrefix),
                entry.tolerations == null
                        ? defaults.tolerations()
                        : each("tolerations", entry.tolerations, this::toleration),
                entry.sizes == null ? defaults.sizes() : sizes(entry.sizes),
                entry.sizedBy == null ? defaults.sizedBy() : sizedBy(entry.sizedBy),
                entry.overcommit == null ? defaults.overcommit() : overcommit(entry.overcommit),
                entry.startObjective == null ? defaults.startObjective() : startObjective(entry.startObjective));
    }

    /** The keys that say which nodes, pods and Instances are the runtime's. */
    private RuntimeSpec identity() {
        String name = entry.name == null ? null : name(entry.name);
        Selector nodes = selector("nodeSelector", entry.nodeSelector);
        Selector pods = selector("podSelector", entry.podSelector);
        List<String> classes = entry.instanceClasses == null
                ? null
                : each("instanceClasses", entry.instanceClasses, this::instanceClass);
        RuntimeSpec builtIn = RuntimeSpec.UNIKRAFT;
        // An entry with a nodeSelector of its own says all that belongs to it, whatever its name.
        if (nodes == null && builtIn.name().equals(name)) {
            return new RuntimeSpec(
                    builtIn.name(),
                    builtIn.nodeSelector(),
                    requireNonNullElse(pods, builtIn.podSelector()),
                    classes != null
                            ? classes
                            : builtIn.instanceClasses().stream()
                                    .map(one -> instanceClass(one, "name"))
                                    .toList());
        }
        if (name == null || nodes == null) {
            throw document.error(path, "the runtime has no " + (name == null ? "name" : "nodeSelector"));
        }
        return new RuntimeSpec(
                name, nodes, requireNonNullElse(pods, Selector.NOTHING), requireNonNullElse(classes, List.of()));
    }

    private String name(String name) {
        if (!name.matches(NAME)) {
            throw bad("name", NAME_HINT);
        }
        if (earlier.stream().anyMatch(runtime -> runtime.name().equals(name))) {
            throw bad("name", "duplicate runtime name '" + name + "'");
        }
        return name;
    }

    /** An empty selector would match everything, which nobody means. */
    private @Nullable Selector selector(String key, @Nullable String text) {
        if (!document.has(path + "." + key)) {
            return null;
        }
        if (text == null || text.isBlank()) {
            throw bad(key, key + SELECTOR_HINT);
        }
        try {
            return Selector.parse(text);
        } catch (BadInputException e) {
            throw bad(key, key + ": " + e.getMessage());
        }
    }

    private String instanceClass(String name, String key) {
        for (RuntimeSpec other : earlier) {
            if (other.instanceClasses().contains(name)) {
                throw bad(key, "instance class '" + name + "' already belongs to runtime " + other.name());
            }
        }
        return name;
    }

    private @Nullable Key agent(String text) {
        if (text.isEmpty()) {
            return null;
        }
        if (!text.matches(NAMESPACE + "/[a-z0-9][-a-z0-9.]{0,252}")) {
            throw bad("agent", "agent must be a DaemonSet's NAMESPACE/NAME, or \"\" for none");
        }
        return new Key(text.substring(0, text.indexOf('/')), text.substring(text.indexOf('/') + 1));
    }

    private String nodePrefix(String text) {
        if (!text.matches("[-a-z0-9.]*")) {
            throw bad("nodePrefix", "nodePrefix must be the plain start of a node's name, such as kraftlet-");
        }
        return text;
    }

    private Toleration toleration(TolerationEntry given, String key) {
        Toleration toleration = new Toleration(
                requireNonNullElse(given.key, ""),
                given.operator == null || given.operator.isEmpty() ? "Equal" : given.operator,
                requireNonNullElse(given.value, ""),
                requireNonNullElse(given.effect, ""));
        boolean exists = toleration.operator().equals("Exists");
        if (!List.of("Equal", "Exists", "Gt", "Lt").contains(toleration.operator())) {
            throw bad(key + ".operator", "a toleration's operator must be Equal, Exists, Gt or Lt");
        }
        if (!List.of("", "NoSchedule", "PreferNoSchedule", "NoExecute").contains(toleration.effect())) {
            throw bad(key + ".effect", "a toleration's effect must be NoSchedule, PreferNoSchedule or NoExecute");
        }
        if (exists ? !toleration.value().isEmpty() : toleration.key().isEmpty()) {
            throw bad(
                    key,
                    exists
                            ? "a toleration with operator Exists takes no value"
                            : "a toleration needs a key, or operator Exists");
        }
        return toleration;
    }

    private List<Size> sizes(List<@Nullable SizeEntry> entries) {
        List<String> names = new ArrayList<>();
        return each("sizes", entries, (size, key) -> {
            if (size.name == null || !size.name.matches(NAME)) {
                throw bad(key + ".name", size.name == null ? "the size has no name" : "a size's " + NAME_HINT);
            }
            if (names.contains(size.name)) {
                throw bad(key + ".name", "duplicate size name '" + size.name + "'");
            }
            names.add(size.name);
            return new Size(
                    size.name, amount(key, Resources.CPU, size.cpu), amount(key, Resources.MEMORY, size.memory));
        });
    }

    private long amount(String size, String resource, @Nullable String text) {
        String key = size + "." + resource;
        if (text == null) {
            throw bad(key, "the size has no " + resource);
        }
        try {
            BigDecimal quantity = Quantity.parse(text);
            if (quantity.signum() <= 0) {
                throw bad(key, "a size's " + resource + " must be more than 0");
            }
            return Quantity.amount(resource, quantity);
        } catch (BadInputException e) {
            throw bad(key, resource + ": " + e.getMessage());
        }
    }

    private SizedBy sizedBy(String text) {
        return Stream.of(SizedBy.values())
                .filter(one -> one.label().equals(text))
                .findFirst()
                .orElseThrow(() -> bad("sizedBy", "sizedBy must be auto, requests or limits"));
    }

    /** One factor for both resources, or a map in which a resource that is left out keeps the default. */
    private RuntimeSpec.Overcommit overcommit(Object value) {
        if (!(value instanceof Map<?, ?> byResource)) {
            return new RuntimeSpec.Overcommit(factor("overcommit", value), factor("overcommit", value));
        }
        for (Object resource : byResource.keySet()) {
            if (!resource.equals(Resources.CPU) && !resource.equals(Resources.MEMORY)) {
                throw bad("overcommit." + resource, "overcommit takes only the resources cpu and memory");
            }
        }
        ToDoubleFunction<String> of = resource -> byResource.containsKey(resource)
                ? factor("overcommit." + resource, byResource.get(resource))
                : RuntimeSpec.Overcommit.DEFAULT.of(resource);
        return new RuntimeSpec.Overcommit(of.applyAsDouble(Resources.CPU), of.applyAsDouble(Resources.MEMORY));
    }

    private double factor(String key, @Nullable Object value) {
        String text = value instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).toPlainString()
                : String.valueOf(value);
        if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,9})?") || Double.parseDouble(text) == 0) {
            throw bad(key, key + " must be a number above 0, such as 2 or 1.5");
        }
        return Double.parseDouble(text);
    }

    private Duration startObjective(String text) {
        try {
            Duration objective = new GoDuration().convert(text);
            if (objective.isZero()) {
                throw bad("startObjective", "startObjective must be more than 0");
            }
            return objective;
        } catch (TypeConversionException e) {
            throw bad("startObjective", "startObjective: " + e.getMessage());
        }
    }

    /** Reads each item of a list, given its key such as {@code sizes[0]}. */
    private <T, R> List<R> each(String list, List<@Nullable T> items, BiFunction<T, String, R> read) {
        List<R> values = new ArrayList<>();
        for (T item : items) {
            String key = list + "[" + values.size() + "]";
            if (item == null) {
                throw bad(
                        key,
                        list.equals("instanceClasses")
                                ? "an instance class must be text; write \"\" for the unset class"
                                : key + " is empty");
            }
            values.add(read.apply(item, key));
        }
        return List.copyOf(values);
    }

    private YamlException bad(String key, String problem) {
        return document.error(path + "." + key, problem);
    }
}
