/** Fills the snapshot, from the API server or from a dump. */
@NullMarked
package kraftlet.exporter.source;

import org.jspecify.annotations.NullMarked;
