/** Who may use the HTTP server: Kubernetes tokens, and the Prometheus exporter-toolkit's TLS, certificates and passwords. */
@NullMarked
package kraftlet.exporter.web.security;

import org.jspecify.annotations.NullMarked;
