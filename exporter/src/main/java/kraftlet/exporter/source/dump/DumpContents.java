package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;
import org.jspecify.annotations.Nullable;

/** Gathers the objects of a dump's files, and judges what the dump covers. */
public final class DumpContents {
    static final String HOW_TO_DUMP =
            "take a dump with: kubectl get nodes,namespaces,pods -A -o yaml; where there are Instances, add: kubectl get instances.compute.datumapis.com -A -o yaml";

    private final Schema schema = Kinds.anyObject().union(Timestamps.SCHEMA);
    private final Pool pool = new Pool();
    private final Map<ApiResource, DumpTable> tables = new EnumMap<>(ApiResource.class);
    private final Timestamps timestamps = new Timestamps();
    private final Warnings warnings = new Warnings();

    /** Reads a file, a directory or an archive. A broken one is a {@link BadInputException} with its file and line. */
    public void read(Path path) {
        new DumpFiles(this::readText, warnings).read(path);
    }

    /** Reads a stream, which errors call by the given name. */
    public void read(InputStream in, String name) {
        new DumpFiles(this::readText, warnings).read(in, name);
    }

    private void readText(Reader text, String name) throws IOException {
        new Documents(new WithoutLogs(text), name, schema::readField, HOW_TO_DUMP, new Documents.Listener() {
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
        DumpTable table = of(resource);
        Instant newest = timestamps.read(resource, fields);
        Key key = null;
        DumpTable.Revision revision = DumpTable.Revision.of("", newest);
        boolean decoded = false;
        try {
            if (!kind.isWanted(fields)) {
                return;
            }
            key = kind.key(fields);
            revision = DumpTable.Revision.of(fields.object("metadata").text("resourceVersion"), newest);
            if (resource == ApiResource.PODS && !fields.has("spec")) {
                throw new BadInputException("spec: is missing; the file may be cut short");
            }
            ClusterObject object = kind.decode(key, fields, pool);
            decoded = true;
            warnings.read(resource, key, fields);
            if (isNewest(resource, key, revision)) {
                table.put(object, revision);
            }
        } catch (BadInputException e) {
            String problem =
                    resource.kind() + (key == null ? "" : " " + Text.clip(key.toString(), 320)) + ": " + e.getMessage();
            // An object that is only too large is valid, and one tenant's must not make the whole dump useless.
            if (!decoded && !resource.isSupplementary()) {
                throw new SyntaxException(line, problem);
            }
            warnings.undecodable(file + ", line " + line + ": " + problem);
            if (key != null && isNewest(resource, key, revision)) {
                table.putUnreadable(key, revision);
            }
        }
    }

    /** Where nothing tells two copies apart, the one that is read last counts. */
    private boolean isNewest(ApiResource resource, Key key, DumpTable.Revision revision) {
        DumpTable.Revision held = of(resource).revision(key);
        if (held != null && held.version() != revision.version()) {
            warnings.twoVersions(resource, key);
        }
        return held == null || !revision.isBefore(held);
    }

    /** The resources that the dump covers. Nothing may be concluded from the lack of any other. */
    public Map<ApiResource, Contents> finish(String name) {
        Map<ApiResource, Contents> contents = new EnumMap<>(ApiResource.class);
        tables.forEach((resource, table) -> contents.put(resource, table.contents()));
        Predicate<ApiResource> lacks = resource ->
                contents.getOrDefault(resource, Contents.EMPTY).objects().isEmpty();
        if (lacks.test(ApiResource.NODES)) {
            throw new BadInputException(name
                    + (ApiResource.primary().stream().allMatch(lacks)
                            ? " holds no Node, Pod or Instance; "
                            : " holds no Node, so what the cluster lacks cannot be told; ")
                    + warnings.skippedFiles().map(skipped -> skipped + "; ").orElse("")
                    + HOW_TO_DUMP);
        }
        // With claims and classes in the dump and no claim bound, having no volume is what a full dump would show.
        Contents claims = contents.get(ApiResource.CLAIMS);
        if (claims != null
                && contents.containsKey(ApiResource.STORAGE_CLASSES)
                && claims.objects().stream()
                        .allMatch(claim -> ((Claim) claim).volumeName().isEmpty())) {
            contents.putIfAbsent(ApiResource.VOLUMES, Contents.EMPTY);
        }
        return contents;
    }

    /** The dump's newest timestamp, or null if its nodes have no heartbeat to show that it was taken about then. */
    public @Nullable Instant taken() {
        return timestamps.taken();
    }

    /** What the user should know of the files, a line each. */
    public List<String> warnings() {
        return warnings.all(tables.containsKey(ApiResource.NAMESPACES));
    }

    private DumpTable of(ApiResource resource) {
        return tables.computeIfAbsent(resource, DumpTable::new);
    }
}
