/** One descriptor per kind of object: where it is served, which fields are read, and how they are decoded. */
@NullMarked
package kraftlet.exporter.source.kinds;

import org.jspecify.annotations.NullMarked;
