/** Since when a subject has not run, through how many attempts, and whether that has ended. */
@NullMarked
package kraftlet.exporter.diagnosis.episodes;

import org.jspecify.annotations.NullMarked;
