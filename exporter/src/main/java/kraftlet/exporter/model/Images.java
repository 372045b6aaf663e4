package kraftlet.exporter.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The images of a controller's pod template.
 *
 * @param owner who last wrote one; null if that is not known, or if the controller has never been changed
 */
public record Images(
        Map<String, String> byContainer, @Nullable FieldOwner owner) {
    public static final Images NONE = new Images(Map.of(), null);
}
