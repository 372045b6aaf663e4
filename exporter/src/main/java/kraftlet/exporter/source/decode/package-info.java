/** Turns JSON or YAML into the model's records, reading only the fields that they need. */
@NullMarked
package kraftlet.exporter.source.decode;

import org.jspecify.annotations.NullMarked;
