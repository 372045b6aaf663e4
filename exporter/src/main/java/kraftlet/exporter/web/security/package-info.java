/** TLS, client certificates and basic auth for the HTTP server, in the Prometheus exporter-toolkit's file format. */
@NullMarked
package kraftlet.exporter.web.security;

import org.jspecify.annotations.NullMarked;
