/** Turns what the scheduler's steps found into sentences. */
@NullMarked
package kraftlet.exporter.wording;

import org.jspecify.annotations.NullMarked;
