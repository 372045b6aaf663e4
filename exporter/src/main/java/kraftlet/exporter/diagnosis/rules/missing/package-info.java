/** The rules for what was never made: the pods of a controller or of an Instance, and the Instances of a WorkloadDeployment. */
@NullMarked
package kraftlet.exporter.diagnosis.rules.missing;

import org.jspecify.annotations.NullMarked;
