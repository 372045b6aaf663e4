package kraftlet.exporter.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import kraftlet.exporter.model.FieldOwner;
import kraftlet.exporter.model.ListChanges;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Taint;
import org.jspecify.annotations.Nullable;

/** Finds what has happened to nodes: by comparing two snapshots, or from what one node says of itself. */
final class NodeChanges {
    /** A node is set up by several writers in its first moments, and none of that is a change. */
    private static final Duration SET_UP = Duration.ofMinutes(1);

    private static final String NODE_CONTROLLER = "kube-controller-manager";
    static final String READY = "Ready";
    static final String NOT_READY = "NotReady";

    /**
     * A change, with the node on each side of it. Both are the same where only one is known.
     *
     * @param taint the one that came or went
     */
    record OfNode(
            Change change,
            Node before,
            Node after,
            @Nullable Taint taint) {}

    private final Node before;
    private final Node after;

    /** Null where the change was not watched. */
    private final @Nullable Interval interval;

    private final List<OfNode> found = new ArrayList<>();

    private NodeChanges(Node before, Node after, @Nullable Interval interval) {
        this.before = before;
        this.after = after;
        this.interval = interval;
    }

    static List<OfNode> between(List<Node> earlier, List<Node> later, Interval interval) {
        ListChanges<Node> changes = new ListChanges<>(earlier, later);
        Map<String, Node> gone = new HashMap<>();
        changes.removed().forEach(node -> gone.put(node.name(), node));
        List<OfNode> all = new ArrayList<>();
        for (Node node : changes.added()) {
            Node old = gone.get(node.name());
            boolean same = old != null && old.uid().equals(node.uid());
            NodeChanges one = new NodeChanges(same ? Objects.requireNonNull(old) : node, node, interval);
            if (same) {
                gone.remove(node.name());
                one.compare();
            } else {
                one.add(Change.Type.NODE_ADDED, "", "", "", node.created(), null);
            }
            all.addAll(one.found);
        }
        for (Node node : gone.values()) {
            NodeChanges one = new NodeChanges(node, node, interval);
            one.add(Change.Type.NODE_REMOVED, "", "", "", null, null);
            all.addAll(0, one.found);
        }
        return all;
    }

    private void compare() {
        if (!before.labels().equals(after.labels())) {
            TreeSet<String> keys = new TreeSet<>(before.labels().keySet());
            keys.addAll(after.labels().keySet());
            keys.removeIf(key -> label(before, key).equals(label(after, key)));
            keys.forEach(key ->
                    add(Change.Type.LABEL, key, label(before, key), label(after, key), null, FieldOwner.label(key)));
        }
        before.taints().stream()
                .filter(taint -> !after.taints().contains(taint))
                .forEach(taint -> taint(taint, false));
        after.taints().stream()
                .filter(taint -> !before.taints().contains(taint))
                .forEach(taint -> taint(taint, true));
        if (before.cordoned() != after.cordoned()) {
            cordon();
        }
        if (!before.trace().bootId().isEmpty()
                && !after.trace().bootId().isEmpty()
                && !before.trace().bootId().equals(after.trace().bootId())) {
            add(Change.Type.REBOOT, "", before.trace().bootId(), after.trace().bootId(), null, null);
        }
        if (before.ready() != after.ready()) {
            readiness();
        }
    }

    /** How the node came to be as it is, as far as its timestamps tell. Nothing that was removed leaves a trace. */
    static List<OfNode> toldBy(Node node) {
        NodeChanges told = new NodeChanges(node, node, null);
        told.add(Change.Type.NODE_ADDED, "", "", "", node.created(), null);
        node.taints().forEach(taint -> told.taint(taint, true));
        if (node.cordoned()) {
            told.cordon();
        }
        if (!node.ready() && told.isAfterSetUp(node.readyChanged())) {
            told.readiness();
        }
        for (FieldOwner owner : node.trace().owners()) {
            if (told.isAfterSetUp(owner.time())) {
                node.labels().keySet().stream()
                        .filter(key -> owner.equals(told.owner(FieldOwner.label(key))))
                        .sorted()
                        .forEach(key ->
                                told.add(Change.Type.LABEL, key, "", label(node, key), null, FieldOwner.label(key)));
            }
        }
        return told.found;
    }

    private boolean isAfterSetUp(@Nullable Instant time) {
        return time != null
                && time.isAfter(requireNonNullElse(after.created(), Instant.MIN).plus(SET_UP));
    }

    private static String label(Node node, String key) {
        String value = node.labels().get(key);
        return value == null ? "" : key + "=" + value;
    }

    private void cordon() {
        boolean now = after.cordoned();
        Instant added = after.taintsAdded().get(Taint.CORDON.key());
        add(Change.Type.CORDON, "", String.valueOf(!now), String.valueOf(now), added, FieldOwner.CORDON);
    }

    private void readiness() {
        boolean now = after.ready();
        add(Change.Type.READINESS, "", now ? NOT_READY : READY, now ? READY : NOT_READY, after.readyChanged(), null);
    }

    private void taint(Taint taint, boolean came) {
        if (taint.marksCordon() || taint.marksNotReady() || !taint.repels()) {
            return;
        }
        // The node controller takes the whole list over whenever it writes a taint of its own.
        FieldOwner list = owner(FieldOwner.TAINTS);
        boolean own = list != null
                && list.manager().equals(NODE_CONTROLLER) == taint.key().startsWith("node.kubernetes.io/");
        String text = taint.toString();
        Change change = change(
                Change.Type.TAINT,
                taint.key(),
                came ? "" : text,
                came ? text : "",
                came ? after.taintsAdded().get(taint.key()) : null,
                own ? list : null);
        if (change != null) {
            found.add(new OfNode(change, before, after, taint));
        }
    }

    private @Nullable FieldOwner owner(@Nullable String field) {
        return field == null ? null : FieldOwner.of(field, after.trace().owners());
    }

    private void add(
            Change.Type type, String name, String from, String to, @Nullable Instant stated, @Nullable String field) {
        Change change = change(type, name, from, to, stated, owner(field));
        if (change != null) {
            found.add(new OfNode(change, before, after, null));
        }
    }

    /** Null if it was not watched, and nothing says when it was. */
    private @Nullable Change change(
            Change.Type type,
            String name,
            String from,
            String to,
            @Nullable Instant stated,
            @Nullable FieldOwner owner) {
        Interval.Stamp stamp = interval == null ? Interval.Stamp.told(stated, owner) : interval.stamp(stated, owner);
        return stamp == null ? null : stamp.on(ObjectRef.node(after.name()), type, name, from, to);
    }
}
