package kraftlet.exporter.source.live;

import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.source.kinds.Contents;
import org.jspecify.annotations.Nullable;

/** The objects of one resource. The event loop writes it, and each write says whether it changed anything. */
interface Table {
    /** For any thread. */
    @Nullable
    ClusterObject get(Key key);

    /** Throws a {@code BadInputException} for an object that is too large to keep. */
    boolean put(ClusterObject object);

    /** Notes an object that exists and does not decode. */
    boolean putUnreadable(Key key);

    boolean remove(Key key);

    int size();

    /** For any thread. */
    Contents contents();
}
