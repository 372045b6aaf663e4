/** The diagnosis loop, and the wiring of a source to the outputs. */
@NullMarked
package kraftlet.exporter.app;

import org.jspecify.annotations.NullMarked;
