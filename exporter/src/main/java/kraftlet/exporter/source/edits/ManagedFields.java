package kraftlet.exporter.source.edits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.FieldOwner;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.decode.SyntaxException;

/** Reads one kind's managedFields, as far as they cover the fields that are followed. */
public final class ManagedFields {
    public static final ManagedFields OF_NODE = new ManagedFields(
            Schema.EMPTY
                    .and("f:metadata", Schema.json("f:labels"))
                    .and("f:spec", Schema.json("f:taints", "f:unschedulable")),
            ManagedFields::ofNode);

    static final ManagedFields OF_CONTROLLER = new ManagedFields(
            Schema.EMPTY.and(
                    "f:spec",
                    Schema.EMPTY.and(
                            "f:template", Schema.EMPTY.and("f:spec", Schema.json("f:containers", "f:initContainers")))),
            ManagedFields::ofController);

    /** Protobuf holds the set of fields as JSON, in this one field. */
    private static final String RAW = "Raw";

    private final Schema fieldSet;
    private final Function<Fields, Set<String>> followed;

    private ManagedFields(Schema fieldSet, Function<Fields, Set<String>> followed) {
        this.fieldSet = fieldSet;
        this.followed = followed;
    }

    public Schema in(Schema metadata) {
        return metadata.objects(
                17,
                "managedFields",
                Schema.EMPTY
                        .text(1, "manager")
                        .time(4, "time")
                        .object(7, "fieldsV1", fieldSet.text(1, RAW))
                        .text(8, "subresource"));
    }

    /** None where they cannot be read: they only add to the history, and must not cost the diagnosis an object. */
    public List<FieldOwner> owners(Fields metadata, Pool pool) {
        List<FieldOwner> owners = new ArrayList<>();
        try {
            for (Fields entry : metadata.objects("managedFields")) {
                Instant time = entry.time("time");
                // A status has a new time at every heartbeat, and holds none of the followed fields.
                Set<String> fields = entry.text("subresource").isEmpty() ? followed.apply(fieldSet(entry)) : Set.of();
                if (time != null && !fields.isEmpty()) {
                    owners.add(new FieldOwner(
                            pool.share(Text.clip(entry.text("manager"), 128)), time, pool.share(fields, Set::copyOf)));
                }
            }
        } catch (BadInputException | SyntaxException e) {
            return List.of();
        }
        return List.copyOf(owners);
    }

    private Fields fieldSet(Fields entry) {
        Fields set = entry.object("fieldsV1");
        byte[] json = set.text(RAW).getBytes(UTF_8);
        return json.length == 0 ? set : fieldSet.readJson(json, 0, json.length);
    }

    private static Set<String> ofNode(Fields set) {
        Set<String> fields = new HashSet<>();
        for (String label : set.object("f:metadata").object("f:labels").keys()) {
            if (label.startsWith("f:")) {
                fields.add(FieldOwner.label(label.substring(2)));
            }
        }
        for (String field : List.of(FieldOwner.TAINTS, FieldOwner.CORDON)) {
            if (set.object("f:spec").has("f:" + field)) {
                fields.add(field);
            }
        }
        return fields;
    }

    private static Set<String> ofController(Fields set) {
        Fields pod = set.object("f:spec").object("f:template").object("f:spec");
        for (String list : List.of("f:containers", "f:initContainers")) {
            Fields containers = pod.object(list);
            if (containers.keys().stream()
                    .anyMatch(key -> containers.object(key).has("f:image"))) {
                return Set.of(FieldOwner.IMAGE);
            }
        }
        return Set.of();
    }
}
