/** The steps of the narrowing, each the mirror of a scheduler plugin. Internal: not offered to other programs. */
@NullMarked
package kraftlet.exporter.scheduling.steps;

import org.jspecify.annotations.NullMarked;
