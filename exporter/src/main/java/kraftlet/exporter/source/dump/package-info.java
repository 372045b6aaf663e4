/** Reads dumps and manifests from files. Internal. */
@NullMarked
package kraftlet.exporter.source.dump;

import org.jspecify.annotations.NullMarked;
