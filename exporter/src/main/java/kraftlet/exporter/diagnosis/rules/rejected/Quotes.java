package kraftlet.exporter.diagnosis.rules.rejected;

import kraftlet.exporter.model.Event;

/** Puts an Event into a sentence. Messages are no API, so they are quoted and not interpreted. */
public final class Quotes {
    private Quotes() {}

    /** As in "cluster-autoscaler says (FailedScaleUp): out of resources." */
    public static String of(Event event) {
        // An external provisioner reports as DRIVER_POD_UID.
        String from = event.from().replaceFirst("_.*", "");
        String message = event.message().strip();
        return (from.isEmpty() ? "An Event" : from) + " says (" + event.reason() + "): " + message
                + (message.endsWith(".") ? "" : ".");
    }
}
