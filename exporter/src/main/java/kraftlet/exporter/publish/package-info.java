/** Tells an instance's owner on the object itself. Internal: not offered to other programs. */
@NullMarked
package kraftlet.exporter.publish;

import org.jspecify.annotations.NullMarked;
