package kraftlet.exporter.diagnosis.rules;

import java.util.List;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Lease;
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

    /** The first of the Events as a sentence, after a space; empty if there is none. */
    public static String first(List<Event> events) {
        return events.isEmpty() ? "" : " " + of(events.get(0));
    }

    /** As a sentence after a space. */
    public static String expired(Lease lease) {
        return " The leader Lease " + lease.key() + " has not been renewed since about " + lease.renewed()
                + (lease.holder().isEmpty() ? "." : "; its last holder was " + lease.holder() + ".");
    }

    /** Whether the text is a reason code, and so may be a label. A provider can put a whole sentence in its place. */
    public static boolean isReason(String text) {
        return text.matches("[A-Za-z][\\w./-]{0,62}");
    }
}
