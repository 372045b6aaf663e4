package kraftlet.tools.bench;

import java.nio.file.Path;

/** What a benchmark's subjects watch. Each write is seen by them as a watch event. */
interface Cluster {
    Path kubeconfig();

    Shape shape();

    void create(Pod pod);

    void bind(Pod pod);

    void writeStatus(Pod pod);

    void annotate(Pod pod);

    void delete(Pod pod);

    void record(Event event);
}
