/** What has been stuck, for whom, for how long, and what changed just before. It is told the time, and stores nothing. */
@NullMarked
package kraftlet.exporter.history;

import org.jspecify.annotations.NullMarked;
