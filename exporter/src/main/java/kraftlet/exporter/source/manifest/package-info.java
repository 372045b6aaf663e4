/** Turns the objects of a manifest into what applying it would make. */
@NullMarked
package kraftlet.exporter.source.manifest;

import org.jspecify.annotations.NullMarked;
