package kraftlet.exporter.scheduling.steps;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.CsiVolume;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.Attachments;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.scheduling.result.SchedulerWord;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes whose CSI drivers are there if they must be, and can attach the pod's volumes beside those that they hold. Mirrors NodeVolumeLimits. */
public final class AttachLimitStep implements Step<AttachLimitStep.Input> {
    /**
     * The pod's volumes.
     *
     * @param seen whether CSINodes can be seen
     * @param driversUnread whether CSIDrivers cannot be read, so that any driver may insist on being on the node
     * @param reported on how many nodes the scheduler says that the limit is reached
     */
    public record Input(List<CsiVolume> volumes, boolean seen, boolean driversUnread, int reported) {}

    @Override
    public Check check() {
        return Check.ATTACH_LIMITS;
    }

    @Override
    public boolean isAlwaysListed() {
        return false;
    }

    @Override
    public @Nullable Input read(Pod pod, ClusterIndex index) {
        if (pod.claims().isEmpty() && pod.spec().inlineVolumes().isEmpty()) {
            return null;
        }
        boolean seen = index.knows(ApiResource.CSI_NODES, pod);
        boolean driversUnread =
                !index.snapshot().health(ApiResource.CSI_DRIVERS).isCurrent();
        int reported = SchedulerWord.on(pod).nodesOverAttachLimit();
        List<CsiVolume> volumes = Attachments.volumesOf(pod, index).stream()
                .filter(volume -> !seen
                        || driversUnread
                        || index.attachments().isLimited(volume.driver())
                        || index.attachments().mustBeOnNode(volume.driver()))
                .toList();
        return volumes.isEmpty() && reported == 0 ? null : new Input(volumes, seen, driversUnread, reported);
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        // The scheduler also counts VolumeAttachments, which are not read and can outlast their pods. Its word is taken
        // where it found more nodes at their limit than the pods account for.
        ClusterIndex judged = index.origin();
        boolean onItsWord = input.reported > 0
                && input.reported
                        > judged.nodes().size()
                                - judged.nodes()
                                        .where(new Limits(input, judged, false)::hasRoom)
                                        .size();
        return new Limits(input, index, onItsWord);
    }

    private static final class Limits implements Filter {
        private final Input input;
        private final ClusterIndex index;
        private final Attachments attachments;
        private final Map<String, List<String>> wanted;

        /** By node and driver, the handles that assumed pods have added to those of bound pods. */
        private final Map<Integer, Map<String, List<String>>> assumed = new HashMap<>();

        private final boolean onItsWord;

        Limits(Input input, ClusterIndex index, boolean onItsWord) {
            this.onItsWord = onItsWord;
            this.input = input;
            this.index = index;
            attachments = index.attachments();
            wanted = input.volumes.stream()
                    .collect(Collectors.groupingBy(
                            CsiVolume::driver,
                            TreeMap::new,
                            Collectors.mapping(CsiVolume::handle, Collectors.toList())));
            index.assumptions().pods().forEach(this::assumed);
        }

        @Override
        public void assumed(Placed pod) {
            for (CsiVolume volume : Attachments.volumesOf(pod.pod(), index)) {
                List<String> added = assumed.computeIfAbsent(pod.node(), unused -> new HashMap<>())
                        .computeIfAbsent(volume.driver(), unused -> new ArrayList<>());
                if (isNew(volume.handle(), bound(pod.node(), volume.driver()), added)) {
                    added.add(volume.handle());
                }
            }
        }

        private static boolean isNew(String handle, Set<String> bound, List<String> added) {
            return handle.isEmpty() || !(bound.contains(handle) || added.contains(handle));
        }

        private Set<String> bound(int node, String driver) {
            return attachments.boundOn(node, index.assumptions()).getOrDefault(driver, Set.of());
        }

        /** Null if the driver has room on the node. */
        private Culprit.@Nullable NodeAtLimit overLimit(String driver, NodeInfo node) {
            Integer limit = input.seen ? attachments.limit(node, driver) : null;
            if (limit == null) {
                return null;
            }
            Set<String> bound = bound(node.index(), driver);
            List<String> added = assumed.getOrDefault(node.index(), Map.of()).getOrDefault(driver, List.of());
            int more = 0;
            for (String handle : requireNonNull(wanted.get(driver))) {
                more += isNew(handle, bound, added) ? 1 : 0;
            }
            int attached = bound.size() + added.size();
            return more > 0 && attached + more > limit ? new Culprit.NodeAtLimit(node.name(), attached, limit) : null;
        }

        private boolean hasRoom(NodeInfo node) {
            for (String driver : wanted.keySet()) {
                if (overLimit(driver, node) != null) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public boolean allows(NodeInfo node) {
            return !onItsWord && missingDriver(node) == null && hasRoom(node);
        }

        private @Nullable String missingDriver(NodeInfo node) {
            for (String driver : wanted.keySet()) {
                if (input.seen && attachments.mustBeOnNode(driver) && !attachments.hasDriver(node, driver)) {
                    return driver;
                }
            }
            return null;
        }

        @Override
        public List<Remark> remarks(NodeSet before, NodeSet after) {
            for (String driver : wanted.keySet()) {
                boolean mayInsist = input.driversUnread || attachments.mustBeOnNode(driver);
                if (mayInsist
                        && !(input.seen && after.stream().allMatch(node -> attachments.hasDriver(node, driver)))) {
                    return List.of(new Remark.DriverUnseen(driver));
                }
            }
            return input.seen ? List.of() : List.of(new Remark.SourceUnseen(ApiResource.CSI_NODES));
        }

        @Override
        public Culprit blame(NodeSet suitable) {
            NodeSet nodes = suitable.where(node -> missingDriver(node) == null);
            if (nodes.isEmpty()) {
                return new Culprit.DriverMissing(requireNonNull(missingDriver(suitable.first())), suitable);
            }
            NodeSet unexplained = nodes.where(this::hasRoom);
            if (!unexplained.isEmpty()) {
                return new Culprit.AttachLimitReported(Sample.of(wanted.keySet()), unexplained, input.seen);
            }
            Map.Entry<String, NodeSet> commonest =
                    nodes.commonest(wanted.keySet(), (driver, node) -> overLimit(driver, node) != null);
            String driver = commonest.getKey();
            return new Culprit.AttachLimit(
                    driver,
                    requireNonNull(wanted.get(driver)).size(),
                    Sample.of(commonest.getValue(), Sample.SIZE, node -> requireNonNull(overLimit(driver, node))),
                    nodes);
        }
    }
}
