package kraftlet.exporter.source.dump;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import org.jspecify.annotations.Nullable;

/** Notices what makes a readable dump doubtful: two clusters joined, files and objects left out, a partial view. */
final class Warnings {
    private static final String JOINED = "the dump seems to join two clusters, which are judged as one: ";

    /** Namespaces that last as long as their cluster, so that another uid means another cluster. */
    private static final Set<String> PERMANENT = Set.of("kube-system", "kube-public", "default");

    private final Map<String, String> namespaceUids = new HashMap<>();
    private final Set<String> earlierNodes = new HashSet<>();
    private final Set<String> nodes = new HashSet<>();
    private boolean hasPods;
    private String earlierFile = "";
    private @Nullable String joined;
    private boolean clusterInfo;
    private final Tally undecodable = new Tally();
    private final Tally skipped = new Tally();
    private final Tally broken = new Tally();
    private final Tally twice = new Tally();

    private static final class Tally {
        int count;
        String first = "";

        void add(String one) {
            first = count++ == 0 ? one : first;
        }
    }

    void read(ApiResource resource, Key key, Fields object) {
        hasPods |= resource == ApiResource.PODS;
        if (resource == ApiResource.NODES) {
            nodes.add(key.name());
        } else if (resource == ApiResource.NAMESPACES && PERMANENT.contains(key.name())) {
            String uid = object.object("metadata").text("uid");
            if (!uid.isEmpty()
                    && !namespaceUids.computeIfAbsent(key.name(), unused -> uid).equals(uid)) {
                joined = JOINED + "it has namespace " + key + " with two uids";
            }
        }
    }

    void endOfList(String file, String itemKind) {
        // Of the usual ways to dump a cluster, only that command writes such a list.
        clusterInfo |= itemKind.equals("ReplicationController");
        endOfFile(file);
    }

    /** Whatever has both nodes and pods is a dump in itself, and two dumps of one cluster have a node in common. */
    void endOfFile(String file) {
        if (nodes.isEmpty() || !hasPods) {
            return;
        }
        if (joined == null && !earlierNodes.isEmpty() && Collections.disjoint(earlierNodes, nodes)) {
            joined = JOINED + (file.equals(earlierFile) ? "two parts of " : earlierFile + " and ") + file
                    + " have no node in common";
        }
        earlierNodes.addAll(nodes);
        earlierFile = file;
        nodes.clear();
        hasPods = false;
    }

    void undecodable(String problem) {
        undecodable.add(problem);
    }

    void broken(String problem) {
        broken.add(problem);
    }

    void twoVersions(ApiResource resource, Key key) {
        twice.add(resource.kind() + " " + Text.clip(key.toString(), 320));
    }

    void skipped(String file) {
        skipped.add(file);
    }

    Optional<String> skippedFiles() {
        return skipped.count == 0
                ? Optional.empty()
                : Optional.of(
                        "skipped " + Text.count(skipped.count, "file") + ", such as " + skipped.first
                                + ": only Kubernetes objects in .yaml, .yml and .json files are read from a directory or an archive");
    }

    List<String> all(boolean hasNamespaces) {
        List<String> all = new ArrayList<>();
        if (joined != null) {
            all.add(joined);
        }
        if (clusterInfo && !hasNamespaces) {
            all.add(
                    "kubectl cluster-info dump leaves out namespaces, Instances and storage, and without --all-namespaces most pods too");
        }
        if (twice.count > 0 && joined == null) {
            all.add("the dump has two versions of " + Text.count(twice.count, "object") + ", such as " + twice.first
                    + "; the newer counts, but an object that was deleted in between still shows");
        }
        skippedFiles().ifPresent(all::add);
        if (broken.count > 0) {
            all.add("skipped " + Text.count(broken.count, "broken file") + " of kinds that are not read, such as "
                    + broken.first);
        }
        if (undecodable.count > 0) {
            all.add("skipped " + Text.count(undecodable.count, "object") + " that did not decode, such as "
                    + undecodable.first);
        }
        return all.stream().map(Text::printable).toList();
    }
}
