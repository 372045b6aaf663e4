/** Why the scheduler has turned a pod down: the narrowing, and what autoscalers, provisioners and other pods add to it. */
@NullMarked
package kraftlet.exporter.diagnosis.rules.rejected;

import org.jspecify.annotations.NullMarked;
