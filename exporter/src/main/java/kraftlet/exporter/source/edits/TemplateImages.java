package kraftlet.exporter.source.edits;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.FieldOwner;
import kraftlet.exporter.model.Images;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** Reads the images of a controller's pod template, and who last wrote one. */
public final class TemplateImages {

    private TemplateImages() {}

    public static Schema inMetadata(Schema metadata) {
        return ManagedFields.OF_CONTROLLER.in(metadata);
    }

    /** The object's schema must have the containers' names and images, its generation, and what {@link #inMetadata} adds. */
    public static Images decode(Fields controller, Pool pool) {
        Fields pod = controller.object("spec").object("template").object("spec");
        Map<String, String> images = new HashMap<>();
        for (String list : List.of("containers", "initContainers")) {
            for (Fields container : pod.objects(list)) {
                images.put(container.text("name"), Text.clip(container.text("image"), 512));
            }
        }
        Fields metadata = controller.object("metadata");
        return pool.share(new Images(
                pool.labels(images),
                metadata.number("generation", 0) == 1
                        ? null
                        : FieldOwner.of(FieldOwner.IMAGE, ManagedFields.OF_CONTROLLER.owners(metadata, pool))));
    }
}
