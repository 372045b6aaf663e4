package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.InputStream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.manifest.ManifestDecoder;
import kraftlet.exporter.source.manifest.ObjectTrees;

/** Reads the pods and workloads of a manifest. Of env values and commands it keeps only a digest. */
public final class ManifestReader {
    private static final String ADVICE = "give a Pod, or a workload with a pod template, as YAML or JSON";

    private ManifestReader() {}

    /**
     * Reads a stream, which errors call by the given name. It is not decompressed, so its size bounds the work. One that
     * is broken, or holds no pod, is a {@link BadInputException} of one line.
     *
     * @param namespace that of the objects that name none
     */
    public static Manifest read(InputStream in, String name, String namespace) {
        ManifestDecoder decoder = new ManifestDecoder(namespace);
        try {
            new Documents(Bytes.text(in), name, new ObjectTrees()::read, ADVICE, (apiVersion, kind, fields, line) -> {
                        try {
                            decoder.add(apiVersion, kind, fields);
                        } catch (BadInputException e) {
                            throw new SyntaxException(line, Text.printable(String.valueOf(e.getMessage())));
                        }
                    })
                    .read();
        } catch (Documents.NotKubernetes e) {
            throw new BadInputException(name + " holds no Kubernetes object; " + ADVICE, e);
        } catch (IOException e) {
            throw Bytes.unreadable(name, e);
        }
        Manifest manifest = decoder.finish();
        if (manifest.size() == 0) {
            throw new BadInputException(name + " holds no pod; "
                    + (manifest.notes().isEmpty() ? ADVICE : manifest.notes().get(0)));
        }
        return manifest;
    }
}
