package kraftlet.exporter.report;

import java.time.Instant;
import kraftlet.exporter.model.Text;

/**
 * An Event that explains a finding. Its text can name nodes and other tenants, so it never enters a label or an
 * owner's message.
 *
 * @param from the component that reported it
 */
public record Evidence(String reason, String message, String from, long count, Instant lastSeen) {
    public Evidence {
        message = Text.clip(message, 1024);
    }
}
