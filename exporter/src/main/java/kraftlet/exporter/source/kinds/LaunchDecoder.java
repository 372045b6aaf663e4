package kraftlet.exporter.source.kinds;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/** Decodes what a node needs in order to start a pod. Of env and volumes it reads only whether they refer to data. */
final class LaunchDecoder {
    private static final Schema ENV = Schema.EMPTY.object(
            3,
            "valueFrom",
            Schema.EMPTY.object(3, "configMapKeyRef", optional(3)).object(4, "secretKeyRef", optional(3)));
    private static final Schema ENV_FROM =
            Schema.EMPTY.object(2, "configMapRef", optional(2)).object(3, "secretRef", optional(2));
    private static final Schema NAMED_DATA = optional(4).embed(1, Schema.EMPTY.text(1, "name"));

    /** Every pod mounts this ConfigMap, and no tenant can lack it. */
    private static final String ROOT_CA = "kube-root-ca.crt";

    private static final int LONGEST_IMAGE = 512;

    private LaunchDecoder() {}

    private static Schema optional(int number) {
        return Schema.EMPTY.flag(number, "optional");
    }

    static Schema inContainer(Schema container) {
        return container
                .text(2, "image")
                .objects(7, "env", ENV)
                .object(11, "readinessProbe", Schema.EMPTY)
                .object(12, "lifecycle", Schema.EMPTY.object(1, "postStart", Schema.EMPTY))
                .objects(19, "envFrom", ENV_FROM);
    }

    static Schema inVolumeSource(Schema source) {
        return source.object(6, "secret", optional(4))
                .object(19, "configMap", optional(4))
                .object(
                        26,
                        "projected",
                        Schema.EMPTY.objects(
                                1,
                                "sources",
                                Schema.EMPTY.object(1, "secret", optional(4)).object(3, "configMap", NAMED_DATA)))
                .object(28, "csi", Schema.EMPTY.text(1, "driver"));
    }

    static Launch decode(Fields spec, List<Fields> volumes) {
        List<Launch.Container> containers = new ArrayList<>();
        List<String> drivers = new ArrayList<>();
        boolean refersToData = false;
        for (String field : List.of("initContainers", "containers")) {
            for (Fields container : spec.objects(field)) {
                containers.add(container(container));
                refersToData = refersToData || envRefersToData(container);
            }
        }
        for (Fields volume : volumes) {
            refersToData = refersToData || volumeRefersToData(volume);
            if (volume.has("csi")) {
                drivers.add(Text.clip(volume.object("csi").text("driver"), 63));
            }
        }
        return new Launch(List.copyOf(containers), spec.text("runtimeClassName"), refersToData, List.copyOf(drivers));
    }

    private static Launch.Container container(Fields container) {
        Fields resources = container.object("resources");
        return new Launch.Container(
                container.text("name"),
                Text.clip(container.text("image"), LONGEST_IMAGE),
                container.has("restartPolicy") ? restartPolicy(container) : null,
                resources.object("limits").quantity(Resources.MEMORY),
                container.has("readinessProbe"),
                container.object("lifecycle").has("postStart"));
    }

    static PodSpec.RestartPolicy restartPolicy(Fields parent) {
        return switch (parent.text("restartPolicy")) {
            case "Never" -> PodSpec.RestartPolicy.NEVER;
            case "OnFailure" -> PodSpec.RestartPolicy.ON_FAILURE;
            default -> PodSpec.RestartPolicy.ALWAYS;
        };
    }

    private static boolean envRefersToData(Fields container) {
        for (Fields variable : container.objects("env")) {
            if (variable.has("valueFrom") && needs(variable.object("valueFrom"), "configMapKeyRef", "secretKeyRef")) {
                return true;
            }
        }
        for (Fields source : container.objects("envFrom")) {
            if (needs(source, "configMapRef", "secretRef")) {
                return true;
            }
        }
        return false;
    }

    private static boolean volumeRefersToData(Fields volume) {
        for (Fields source : volume.object("projected").objects("sources")) {
            if (needs(source, "configMap", "secret")
                    && !source.object("configMap").text("name").equals(ROOT_CA)) {
                return true;
            }
        }
        return needs(volume, "configMap", "secret");
    }

    private static boolean needs(Fields parent, String configMap, String secret) {
        String field = parent.has(secret) ? secret : configMap;
        return parent.has(field) && !parent.object(field).flag("optional");
    }
}
