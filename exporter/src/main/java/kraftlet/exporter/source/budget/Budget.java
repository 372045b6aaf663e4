package kraftlet.exporter.source.budget;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the memory that tenants' objects of one kind take. A value that replicas share counts once. Each object
 * brings an allowance, so a namespace of ordinary objects never runs out, however many they are and whatever others do.
 */
public final class Budget {
    /** A node affinity that names each of 5,000 nodes takes half of this. */
    private static final long PER_OBJECT = 1 << 20;

    private static final long ALLOWANCE = 2 << 10;

    /** What a namespace may take beyond its allowances even when the others have used all that is shared. */
    private static final long RESERVED = 64 << 10;

    private static final int FULL_NAMESPACES = 4;

    private final ApiResource resource;
    private final long perNamespace;
    private final Map<String, Account> accounts = new HashMap<>();
    private long shared;

    private static final class Template {
        final long size;
        int pods;

        Template(long size) {
            this.size = size;
        }
    }

    private static final class Account {
        /** How often each large value is referred to. */
        final IdentityHashMap<Object, Integer> uses = new IdentityHashMap<>(2);

        /** The pods' constraints and specs. Each is walked only when its first pod comes and its last goes. */
        final IdentityHashMap<Record, Template> templates = new IdentityHashMap<>(2);

        long bytes;
        int objects;

        long excess() {
            return Math.max(0, bytes - objects * ALLOWANCE - RESERVED);
        }

        long countTemplate(Record part, int change) {
            Template known = templates.get(part);
            if (known == null) {
                known = new Template(Footprint.of(part, (large, size) -> count(large, size, 1)));
                templates.put(part, known);
            }
            known.pods += change;
            if (known.pods == 0) {
                templates.remove(part);
                Footprint.of(part, (large, size) -> count(large, size, -1));
            }
            return known.size;
        }

        void count(Object part, long size, int change) {
            int before = uses.getOrDefault(part, 0);
            if (before + change == 0) {
                uses.remove(part);
                bytes -= size;
            } else {
                uses.put(part, before + change);
                bytes += before == 0 ? size : 0;
            }
        }
    }

    public Budget(ApiResource resource) {
        this.resource = resource;
        perNamespace = resource == ApiResource.PODS ? 12 << 20 : 2 << 20;
    }

    /**
     * Charges for the object, and returns what to keep: the object, or of a pod past a bound, its outline.
     *
     * @throws BadInputException for any other object past a bound, which is not charged for
     */
    public ClusterObject admit(ClusterObject object) {
        if (!isTenants()) {
            return object;
        }
        long before = shared;
        long size = charge(object, 1);
        String problem = size > PER_OBJECT
                ? "it is larger than the " + mebibytes(PER_OBJECT) + " that is kept of one " + resource.kind()
                : shared > before ? overdrawn(object) : "";
        if (problem.isEmpty()) {
            return object;
        }
        charge(object, -1);
        if (!(object instanceof Pod pod)) {
            throw new BadInputException(problem);
        }
        Pod outline = PodOutline.of(pod, problem.intern());
        charge(outline, 1);
        return outline;
    }

    /** Takes back what {@link #admit} returned. */
    public void release(@Nullable ClusterObject kept) {
        if (kept != null && isTenants()) {
            charge(kept, -1);
        }
    }

    private boolean isTenants() {
        return resource.isNamespaced() || resource == ApiResource.NAMESPACES;
    }

    private String overdrawn(ClusterObject object) {
        if (requireNonNull(accounts.get(namespace(object))).excess() > perNamespace) {
            return "its namespace's large " + resource.plural() + " already take the " + mebibytes(perNamespace)
                    + " that is kept of them";
        }
        long all = FULL_NAMESPACES * perNamespace;
        return shared > all
                ? "the cluster's large " + resource.plural() + " already take the " + mebibytes(all)
                        + " that is kept of them"
                : "";
    }

    private long charge(ClusterObject object, int change) {
        Account account = accounts.computeIfAbsent(namespace(object), name -> new Account());
        shared -= account.excess();
        account.objects += change;
        long size = Footprint.ofObject(
                (Record) object,
                (part, bytes) -> account.count(part, bytes, change),
                part -> account.countTemplate(part, change));
        shared += account.excess();
        if (account.objects == 0) {
            accounts.remove(namespace(object));
        }
        return size;
    }

    private String namespace(ClusterObject object) {
        return resource.isNamespaced() ? object.key().namespace() : object.name();
    }

    private static String mebibytes(long bytes) {
        return (bytes >> 20) + " MiB";
    }
}
