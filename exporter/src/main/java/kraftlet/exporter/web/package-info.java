/** The HTTP routes: metrics, probes, JSON and the status page. */
@NullMarked
package kraftlet.exporter.web;

import org.jspecify.annotations.NullMarked;
