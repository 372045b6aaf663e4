/** Bounds the memory that one object, and one namespace, can take. */
@NullMarked
package kraftlet.exporter.source.budget;

import org.jspecify.annotations.NullMarked;
