/** Turns a snapshot into a report: subjects, then rules, then blame, then episodes. */
@NullMarked
package kraftlet.exporter.diagnosis;

import org.jspecify.annotations.NullMarked;
