package kraftlet.exporter.report;

import kraftlet.exporter.model.Text;

/**
 * A finding in words. Each is bounded, since tenants write much of what goes into them.
 *
 * @param detail the one thing at fault
 */
public record Words(String detail, String explanation, String remedy) {
    public Words {
        detail = Text.clip(detail, 128);
        explanation = Text.clip(explanation, 2000);
        remedy = Text.clip(remedy, 1000);
    }
}
