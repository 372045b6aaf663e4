package kraftlet.exporter.model;

import java.util.List;

/**
 * A mutating or a validating webhook configuration.
 *
 * @param webhooks only those that are called when a pod is created
 */
public record WebhookConfiguration(Key key, List<Webhook> webhooks) implements ClusterObject {
    public record Webhook(String name, Selector namespaces, Selector pods) {}
}
