/** The steps of the narrowing, each the mirror of a scheduler plugin. */
@NullMarked
package kraftlet.exporter.scheduling.steps;

import org.jspecify.annotations.NullMarked;
