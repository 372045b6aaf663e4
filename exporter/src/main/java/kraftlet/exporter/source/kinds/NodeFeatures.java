package kraftlet.exporter.source.kinds;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/** Infers, as the scheduler does from Kubernetes 1.35 on, which features a node must declare in order to run a pod. */
final class NodeFeatures {
    private NodeFeatures() {}

    static Schema inContainer(Schema container) {
        return container
                .objects(9, "volumeMounts", Schema.EMPTY.texts(8, "bindMountOptions"))
                .objects(25, "restartPolicyRules", Schema.EMPTY.text(1, "action"));
    }

    /** The spec's schema must also have hostNetwork and hostUsers. */
    static List<String> needed(Fields spec) {
        Set<String> features = new TreeSet<>();
        if (spec.flag("hostNetwork") && spec.has("hostUsers") && !spec.flag("hostUsers")) {
            features.add("UserNamespacesHostNetworkSupport");
        }
        for (String field : List.of("initContainers", "containers")) {
            for (Fields container : spec.objects(field)) {
                for (Fields rule : container.objects("restartPolicyRules")) {
                    if (rule.text("action").equals("RestartAllContainers")) {
                        features.add("RestartAllContainersOnContainerExits");
                    }
                }
                for (Fields mount : container.objects("volumeMounts")) {
                    if (!mount.texts("bindMountOptions").isEmpty()) {
                        features.add("VolumeBindMountOptions");
                    }
                }
            }
        }
        return List.copyOf(features);
    }
}
