/** Reads dumps and manifests from files. */
@NullMarked
package kraftlet.exporter.source.dump;

import org.jspecify.annotations.NullMarked;
