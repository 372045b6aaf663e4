package kraftlet.exporter.app.query;

import java.io.ByteArrayInputStream;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.source.dump.ManifestReader;
import org.jspecify.annotations.Nullable;

/** What should fit. */
public sealed interface FitRequest {
    record OfInstance(InstanceShape shape, int replicas) implements FitRequest {}

    /**
     * The workloads of a manifest.
     *
     * @param file as it was read, for an exporter to read again
     * @param replicas null for each workload's own number
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and must not be printed: it holds env values.
    record OfManifest(
            Manifest manifest, byte[] file, @Nullable Integer replicas) implements FitRequest {}

    /** Throws {@code BadInputException}, with the given name, if the file is no manifest. */
    static FitRequest ofManifest(byte[] file, String name, @Nullable Integer replicas) {
        return new OfManifest(ManifestReader.read(new ByteArrayInputStream(file), name), file, replicas);
    }
}
