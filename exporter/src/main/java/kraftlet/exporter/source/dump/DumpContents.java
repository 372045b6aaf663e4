package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;

/** Gathers the objects of a dump's files, and judges what the dump covers. */
public final class DumpContents {
    static final String HOW_TO_DUMP = "take a dump with: kubectl get nodes,namespaces,pods -A -o yaml";

    private final Schema schema = Kinds.anyObject();
    private final Pool pool = new Pool();
    private final Map<ApiResource, Map<Key, ClusterObject>> objects = new EnumMap<>(ApiResource.class);
    private final Map<ApiResource, Set<Key>> unreadable = new EnumMap<>(ApiResource.class);
    private final Warnings warnings = new Warnings();

    /** Reads a file, a directory or an archive. A broken one is a {@link BadInputException} with its file and line. */
    public void read(Path path) {
        new DumpFiles(this::readText, warnings).read(path);
    }

    /** Reads a stream, which errors call by the given name. */
    public void read(InputStream in, String name) {
        new DumpFiles(this::readText, warnings).read(in, name);
    }

    private void readText(InputStream in, String name) throws IOException {
        new Documents(new WithoutLogs(Bytes.text(in)), name, schema, HOW_TO_DUMP, new Documents.Listener() {
                    @Override
                    public void object(String apiVersion, String kind, Fields fields, int line) {
                        KindReader described = Kinds.find(apiVersion, kind);
                        if (described != null) {
                            add(described, fields, name, line);
                        }
                    }

                    @Override
                    public void endOfList(String apiVersion, String itemKind) {
                        // A typed list shows that its resource was dumped, even when it is empty.
                        KindReader described = Kinds.find(apiVersion, itemKind);
                        if (described != null) {
                            of(described.resource());
                        }
                        warnings.endOfList(name, itemKind);
                    }
                })
                .read();
        warnings.endOfFile(name);
    }

    private void add(KindReader kind, Fields fields, String file, int line) {
        ApiResource resource = kind.resource();
        Map<Key, ClusterObject> held = of(resource);
        Key key = null;
        try {
            if (!kind.isWanted(fields)) {
                return;
            }
            key = kind.key(fields);
            if (resource == ApiResource.PODS && !fields.has("spec")) {
                throw new BadInputException("spec: is missing; the file may be cut short");
            }
            held.put(key, kind.decode(key, fields, pool));
            unreadable(resource).remove(key);
            warnings.read(resource, key, fields);
        } catch (BadInputException e) {
            String problem =
                    resource.kind() + (key == null ? "" : " " + Text.clip(key.toString(), 320)) + ": " + e.getMessage();
            if (!resource.isSupplementary()) {
                throw new SyntaxException(line, problem);
            }
            warnings.undecodable(file + ", line " + line + ": " + problem);
            if (key != null) {
                held.remove(key);
                unreadable(resource).add(key);
            }
        }
    }

    /** The resources that the dump covers. Nothing may be concluded from the lack of any other. */
    public Map<ApiResource, Contents> finish(String name) {
        if (of(ApiResource.NODES).isEmpty()) {
            boolean empty = ApiResource.primary().stream()
                    .allMatch(
                            resource -> objects.getOrDefault(resource, Map.of()).isEmpty());
            throw new BadInputException(name
                    + (empty
                            ? " holds no Node, Pod or Instance; "
                            : " holds no Node, so what the cluster lacks cannot be told; ")
                    + warnings.skippedFiles().map(skipped -> skipped + "; ").orElse("")
                    + HOW_TO_DUMP);
        }
        // With claims and classes in the dump and no claim bound, having no volume is what a full dump would show.
        if (objects.containsKey(ApiResource.CLAIMS)
                && objects.containsKey(ApiResource.STORAGE_CLASSES)
                && of(ApiResource.CLAIMS).values().stream()
                        .allMatch(claim -> ((Claim) claim).volumeName().isEmpty())) {
            of(ApiResource.VOLUMES);
        }
        Map<ApiResource, Contents> contents = new EnumMap<>(ApiResource.class);
        objects.forEach((resource, held) ->
                contents.put(resource, new Contents(List.copyOf(held.values()), Immutable.set(unreadable(resource)))));
        return contents;
    }

    /** What the user should know of the files, a line each. */
    public List<String> warnings() {
        return warnings.all(objects.containsKey(ApiResource.NAMESPACES));
    }

    private Map<Key, ClusterObject> of(ApiResource resource) {
        return objects.computeIfAbsent(resource, unused -> new HashMap<>());
    }

    private Set<Key> unreadable(ApiResource resource) {
        return unreadable.computeIfAbsent(resource, unused -> new HashSet<>());
    }
}
