/** Dynamic resource allocation: which devices a node has, and whether claims can get them. */
@NullMarked
package kraftlet.exporter.scheduling.devices;

import org.jspecify.annotations.NullMarked;
