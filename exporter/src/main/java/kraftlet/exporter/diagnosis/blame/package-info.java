/** Whose fault it is, and by which witnesses. Nothing else decides a fault. */
@NullMarked
package kraftlet.exporter.diagnosis.blame;

import org.jspecify.annotations.NullMarked;
