/** Reads who last edited the fields whose changes the history follows. */
@NullMarked
package kraftlet.exporter.source.edits;

import org.jspecify.annotations.NullMarked;
