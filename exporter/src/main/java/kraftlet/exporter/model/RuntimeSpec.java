package kraftlet.exporter.model;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A runtime as configured: which nodes provide it, and which pods and Instances need it.
 *
 * @param agent the DaemonSet that serves its nodes
 * @param nodePrefix the node named with this prefix and a host's name runs on that host; empty if there is no such rule
 * @param tolerations those that its instances carry
 * @param overcommit how many times a node's allocatable its instances' limits may add up to, when sized by limits
 * @param startObjective how soon an instance should run
 */
public record RuntimeSpec(
        String name,
        Selector nodeSelector,
        Selector podSelector,
        List<String> instanceClasses,
        @Nullable Key agent,
        String nodePrefix,
        List<Toleration> tolerations,
        List<Size> sizes,
        SizedBy sizedBy,
        Overcommit overcommit,
        Duration startObjective) {
    private static final String BUILT_IN = "unikraft";
    private static final String VENDOR = "datumcloud-";

    public static final RuntimeSpec UNIKRAFT = new RuntimeSpec(
            BUILT_IN,
            new Selector(List.of(Node.KRAFTLET)),
            new Selector(List.of(Requirement.equal("managed-by", "infra-provider-unikraft"))),
            List.of("unikernel", ""));

    /** An instance size: cpu in thousandths of a core, memory in bytes. */
    public record Size(String name, long cpu, long memory) {}

    /** A factor for each resource. */
    public record Overcommit(double cpu, double memory) {
        public static final Overcommit DEFAULT = new Overcommit(2, 2);

        public double of(String resource) {
            return resource.equals(Resources.CPU) ? cpu : memory;
        }
    }

    public enum SizedBy implements Labelled {
        /** By limits if the runtime's instances have limits and request nothing, and otherwise by requests. */
        AUTO,
        REQUESTS,
        LIMITS
    }

    /** With the defaults of the other components, which for the built-in runtime's name are that runtime's values. */
    public RuntimeSpec(String name, Selector nodeSelector, Selector podSelector, List<String> instanceClasses) {
        this(
                name,
                nodeSelector,
                podSelector,
                instanceClasses,
                name.equals(BUILT_IN) ? new Key("unikraft-system", "kraftlet") : null,
                name.equals(BUILT_IN) ? "kraftlet-" : "",
                name.equals(BUILT_IN)
                        ? List.of(new Toleration(Node.PROVIDER, "Equal", "ukc", "NoSchedule"))
                        : List.of(),
                name.equals(BUILT_IN) ? List.of(new Size("d1-standard-2", 1000, 2L << 30)) : List.of(),
                SizedBy.AUTO,
                Overcommit.DEFAULT,
                Duration.ofMinutes(5));
    }

    /** By its name, or by the platform's: datumcloud-d1-standard-2, and formerly datumcloud/d1-standard-2. */
    public Optional<Size> size(String asked) {
        return sizes.stream()
                .filter(size -> asked.equals(size.name) || withoutVendor(asked).equals(withoutVendor(size.name)))
                .max(Comparator.comparing(size -> asked.equals(size.name)));
    }

    private static String withoutVendor(String size) {
        String name = size.substring(size.lastIndexOf('/') + 1);
        return name.startsWith(VENDOR) ? name.substring(VENDOR.length()) : name;
    }

    /** Whether every term of the affinity demands this runtime's node labels. */
    public boolean isRequiredBy(NodeAffinity affinity) {
        List<Requirement> marks = nodeSelector.requirements().stream()
                .filter(Requirement::needsLabel)
                .toList();
        return !marks.isEmpty()
                && !affinity.alternatives().isEmpty()
                && marks.stream()
                        .allMatch(mark -> implies(affinity.common(), mark)
                                || affinity.alternatives().stream().allMatch(term -> implies(term.labels(), mark)));
    }

    private static boolean implies(Selector asked, Requirement mark) {
        return asked.requirements().stream().anyMatch(requirement -> implies(requirement, mark));
    }

    private static boolean implies(Requirement asked, Requirement mark) {
        if (!asked.key().equals(mark.key()) || !asked.needsLabel()) {
            return false;
        }
        if (asked.operator() == Requirement.Operator.IN) {
            return asked.values().stream().allMatch(mark::accepts);
        }
        // A label whose value is "true" is a flag, so asking that it exists asks for the runtime. A pool's name is not.
        return asked.equals(mark) || mark.accepts("true");
    }
}
