package kraftlet.exporter.app.query;

import java.io.ByteArrayInputStream;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.questions.Scenario;
import kraftlet.exporter.source.dump.ManifestReader;

/** What should fit. */
public sealed interface FitRequest {
    Scenario scenario();

    record OfInstance(InstanceShape shape, Scenario scenario) implements FitRequest {}

    /**
     * The workloads of a manifest.
     *
     * @param file as it was read, since each cluster reads it for its own namespace
     * @param name what errors call it
     * @param namespace that of the objects that name none; empty for the context's
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and must not be printed: it holds env values.
    record OfManifest(byte[] file, String name, String namespace, Scenario scenario) implements FitRequest {
        /** Throws {@code BadInputException} if the file is no manifest. */
        public Manifest read(String contextsNamespace) {
            return ManifestReader.read(
                    new ByteArrayInputStream(file), name, namespace.isEmpty() ? contextsNamespace : namespace);
        }
    }
}
