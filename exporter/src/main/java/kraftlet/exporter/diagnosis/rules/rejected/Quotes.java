package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.List;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.wording.Phrases;

/** Puts an Event into a sentence. Messages are no API, so they are quoted and not interpreted. */
public final class Quotes {
    private Quotes() {}

    /** The verdict with these Events as its evidence, and the first of them quoted. */
    public static Verdict citing(Verdict verdict, List<Event> events) {
        return events.isEmpty()
                ? verdict
                : verdict.citing(events).reworded(words -> Phrases.plus(words, of(events.get(0))));
    }

    /** As in "cluster-autoscaler says (FailedScaleUp): out of resources." */
    public static String of(Event event) {
        // An external provisioner reports as DRIVER_POD_UID.
        String from = event.from().replaceFirst("_.*_.*", "");
        String message = event.message().strip();
        return (from.isEmpty() ? "An Event" : from) + " says (" + event.reason() + "): " + message
                + (message.endsWith(".") ? "" : ".");
    }
}
