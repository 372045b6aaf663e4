/** Tells an instance's owner on the object itself. */
@NullMarked
package kraftlet.exporter.publish;

import org.jspecify.annotations.NullMarked;
