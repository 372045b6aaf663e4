package kraftlet.exporter.source;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Decoder;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.Kind;
import kraftlet.exporter.source.kinds.Kinds;

/** Gathers a dump's objects, and judges what the dump covers. */
final class DumpContents {
    static final String HOW_TO_DUMP = "take a dump with: kubectl get nodes,namespaces,pods -A -o yaml";

    private final Decoder decoder = new Decoder();
    private final Map<Resource, Map<Key, ClusterObject>> objects = new EnumMap<>(Resource.class);

    /** A typed list shows that its resource was dumped, even when it is empty. */
    void addList(String apiVersion, String itemKind) {
        Kind kind = Kinds.find(apiVersion, itemKind);
        if (kind != null) {
            of(kind.resource());
        }
    }

    void add(String apiVersion, String kind, Map<?, ?> values, int line) {
        Kind described = Kinds.find(apiVersion, kind);
        if (described == null) {
            return;
        }
        Resource resource = described.resource();
        of(resource);
        Fields fields = new Fields(values);
        String what = kind;
        try {
            if (!described.isWanted(fields)) {
                return;
            }
            Key key = decoder.key(resource, fields);
            what += " " + Text.clip(key.toString(), 320);
            if (resource == Resource.PODS && !fields.has("spec")) {
                throw new BadInputException("spec: is missing; the file may be cut short");
            }
            of(resource).put(key, decoder.decode(resource, key, fields));
        } catch (BadInputException e) {
            if (resource.isSupplementary()) {
                return;
            }
            throw new SyntaxException(line, what + ": " + e.getMessage());
        }
    }

    Dump finish(String name) {
        if (of(Resource.NODES).isEmpty()) {
            boolean empty = objects.values().stream().allMatch(Map::isEmpty);
            throw new BadInputException(name
                    + (empty
                            ? " holds no Node, Pod or Instance; "
                            : " holds no Node, so what the cluster lacks cannot be told; ")
                    + HOW_TO_DUMP);
        }
        // With claims and classes in the dump and no claim bound, having no volume is what a full dump would show.
        if (objects.containsKey(Resource.CLAIMS)
                && objects.containsKey(Resource.STORAGE_CLASSES)
                && of(Resource.CLAIMS).values().stream()
                        .allMatch(claim -> ((Claim) claim).volumeName().isEmpty())) {
            of(Resource.VOLUMES);
        }
        Map<Resource, Contents> contents = new EnumMap<>(Resource.class);
        objects.forEach((resource, held) -> contents.put(resource, new Contents(List.copyOf(held.values()), Set.of())));
        return new Dump(contents);
    }

    private Map<Key, ClusterObject> of(Resource resource) {
        return objects.computeIfAbsent(resource, unused -> new HashMap<>());
    }
}
