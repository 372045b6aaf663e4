package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An entry of an object's managedFields: who wrote some of its fields.
 *
 * @param time when that manager last changed any of its fields
 * @param fields those among them whose changes are followed
 */
public record FieldOwner(String manager, Instant time, Set<String> fields) {
    /** A node's taints are one list, which belongs to whoever last changed any of them. */
    public static final String TAINTS = "taints";

    public static final String CORDON = "unschedulable";
    public static final String IMAGE = "image";

    public static String label(String key) {
        return "labels/" + key;
    }

    /** Of those who own the field, the last to write. */
    public static @Nullable FieldOwner of(String field, List<FieldOwner> owners) {
        FieldOwner last = null;
        for (FieldOwner owner : owners) {
            if (owner.fields.contains(field) && (last == null || owner.time.isAfter(last.time))) {
                last = owner;
            }
        }
        return last;
    }
}
