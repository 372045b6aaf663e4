/** What is wanted, how much of it runs, and at which stage the rest is. It knows nothing of causes. */
@NullMarked
package kraftlet.exporter.diagnosis.subjects;

import org.jspecify.annotations.NullMarked;
