package kraftlet.exporter.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.history.NodeChanges.OfNode;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.FairShare;

/** The latest changes that were watched. Nodes, and namespaces, take turns at the room, so none can push another out. */
final class ChangeLog {
    private static final int MOST = 1000;

    private final ImageChanges imageChanges = new ImageChanges();
    private List<OfNode> nodes = List.of();
    private List<Change> images = List.of();

    /** Returns when the earliest change that it found was made; {@link Instant#MAX} if it found none. */
    @SuppressWarnings("ReferenceEquality") // A source keeps its inventory while nothing changes.
    Instant record(Inventory earlier, Inventory later, Interval interval) {
        if (earlier == later) {
            return Instant.MAX;
        }
        List<OfNode> ofNodes = NodeChanges.between(earlier.nodes(), later.nodes(), interval);
        List<Change> ofImages = withoutRepeats(imageChanges.between(earlier, later, interval));
        nodes = keep(ofNodes, nodes, one -> one.change().object());
        images = keep(ofImages, images, change -> change.object().key().namespace());
        return Stream.concat(ofNodes.stream().map(OfNode::change), ofImages.stream())
                .map(Change::time)
                .reduce(Instant.MAX, Times::earlier);
    }

    /** Each replica of a rollout shows the same new image. */
    private List<Change> withoutRepeats(List<Change> found) {
        if (found.isEmpty()) {
            return found;
        }
        Map<List<Object>, String> latest = new HashMap<>();
        images.forEach(change -> latest.putIfAbsent(List.of(change.object(), change.name()), change.after()));
        List<Change> fresh = new ArrayList<>();
        for (Change change : found) {
            if (!change.after().equals(latest.put(List.of(change.object(), change.name()), change.after()))) {
                fresh.add(change);
            }
        }
        return fresh;
    }

    private static <T> List<T> keep(List<T> found, List<T> kept, Function<T, Object> sharedBy) {
        if (found.isEmpty()) {
            return kept;
        }
        List<T> all = new ArrayList<>(found);
        Collections.reverse(all);
        all.addAll(kept);
        return FairShare.of(all, MOST, List.of(sharedBy));
    }

    /** The latest first. */
    List<OfNode> nodes() {
        return nodes;
    }

    /** The latest first. */
    List<Change> images() {
        return images;
    }
}
