/** Works out what is stuck and why: a pure function from a snapshot and an instant to a report. */
@NullMarked
package kraftlet.exporter.diagnosis;

import org.jspecify.annotations.NullMarked;
