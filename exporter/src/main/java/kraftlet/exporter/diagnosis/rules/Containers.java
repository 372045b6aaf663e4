package kraftlet.exporter.diagnosis.rules;

import kraftlet.exporter.model.ContainerStatus;

/** Superseded by {@link ContainerStatus#waitingReason}. */
public final class Containers {
    private Containers() {}

    public static String waitingReason(ContainerStatus container) {
        return container.waitingReason();
    }
}
