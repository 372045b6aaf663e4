package kraftlet.exporter.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.ListChanges;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;

/** Finds new images: in a controller's template, or where a pod that has no template follows one that went. */
final class ImageChanges {
    static final List<ApiResource> TEMPLATED =
            List.of(ApiResource.DAEMON_SETS, ApiResource.DEPLOYMENTS, ApiResource.STATEFUL_SETS);

    private static final String WORKLOAD_LABEL = "compute.datumapis.com/workload-name";

    /** A pod is made again within seconds, so the last few that went are enough. */
    private static final int MOST_GONE = 2000;

    private final Map<ObjectRef, Launch> gone = new LinkedHashMap<>();

    List<Change> between(Inventory earlier, Inventory later, Interval interval) {
        List<Change> found = new ArrayList<>();
        for (ApiResource resource : TEMPLATED) {
            ListChanges<PodController> changes = new ListChanges<>(
                    earlier.all(resource, PodController.class), later.all(resource, PodController.class));
            Map<Key, PodController> old = new HashMap<>();
            changes.removed().forEach(controller -> old.put(controller.key(), controller));
            for (PodController controller : changes.added()) {
                PodController before = old.get(controller.key());
                if (before != null) {
                    found.addAll(differences(
                            controller.workload(),
                            before.images().byContainer(),
                            controller.images().byContainer(),
                            interval.stamp(null, controller.images().owner())));
                }
            }
        }
        ofPods(new ListChanges<>(earlier.pods(), later.pods()), interval, found);
        return found;
    }

    private void ofPods(ListChanges<Pod> changes, Interval interval, List<Change> found) {
        Map<Key, Pod> removed = new LinkedHashMap<>();
        changes.removed().stream().filter(ImageChanges::isFollowed).forEach(pod -> removed.put(pod.key(), pod));
        List<Pod> fresh = new ArrayList<>();
        for (Pod pod : changes.added()) {
            Pod old = removed.get(pod.key());
            if (old != null && old.spec().launch().equals(pod.spec().launch())) {
                removed.remove(pod.key());
            } else if (isFollowed(pod)) {
                fresh.add(pod);
            }
        }
        for (Pod pod : removed.values()) {
            gone.remove(workload(pod));
            gone.put(workload(pod), pod.spec().launch());
        }
        for (Pod pod : fresh) {
            Launch before = gone.remove(workload(pod));
            if (before != null) {
                found.addAll(differences(
                        workload(pod),
                        images(before),
                        images(pod.spec().launch()),
                        interval.stamp(pod.created(), null)));
            }
        }
        while (gone.size() > MOST_GONE) {
            gone.remove(gone.keySet().iterator().next());
        }
    }

    /** A Deployment or a StatefulSet makes pods of its old template too, which would read as a rollback. */
    private static boolean isFollowed(Pod pod) {
        return (!pod.isReplica() || pod.isDaemon()) && !pod.isUnjudged();
    }

    private static ObjectRef workload(Pod pod) {
        String name = pod.labels().get(WORKLOAD_LABEL);
        return name == null ? pod.workload() : new ObjectRef("Workload", new Key(pod.namespace(), name));
    }

    /** The last change of a controller's images, as far as its managedFields and these pods of its own tell. */
    static List<Change> toldBy(PodController controller, List<Pod> pods) {
        Map<String, String> present = controller.images().byContainer();
        Map<String, String> old = new HashMap<>();
        List<Pod> updated = new ArrayList<>();
        for (Pod pod : pods) {
            Map<String, String> images = images(pod.spec().launch());
            if (images.entrySet().containsAll(present.entrySet())) {
                updated.add(pod);
            } else {
                old.putAll(images);
            }
        }
        Instant firstPod = updated.stream()
                .map(Pod::created)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        Interval.Stamp stamp = Interval.Stamp.told(null, controller.images().owner());
        // Where no pod has the template's images, a webhook may have rewritten them, and the pods show no old one.
        boolean rolling = firstPod != null && !old.isEmpty();
        if (firstPod != null && (stamp == null ? rolling : firstPod.isBefore(stamp.time()))) {
            stamp = new Interval.Stamp(firstPod, "", false);
        }
        if (!rolling) {
            present.keySet().forEach(container -> old.put(container, ""));
        }
        return stamp == null ? List.of() : differences(controller.workload(), old, present, stamp);
    }

    private static Map<String, String> images(Launch launch) {
        Map<String, String> images = new HashMap<>();
        launch.containers().forEach(container -> images.put(container.name(), container.image()));
        return images;
    }

    private static List<Change> differences(
            ObjectRef workload, Map<String, String> before, Map<String, String> after, Interval.Stamp stamp) {
        if (before.equals(after)) {
            return List.of();
        }
        List<Change> found = new ArrayList<>();
        new TreeMap<>(after).forEach((container, image) -> {
            String old = before.getOrDefault(container, "");
            if (!old.equals(image)) {
                found.add(stamp.on(workload, Change.Type.IMAGE, container, old, image));
            }
        });
        return found;
    }
}
