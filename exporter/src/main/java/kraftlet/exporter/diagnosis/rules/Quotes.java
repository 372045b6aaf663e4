package kraftlet.exporter.diagnosis.rules;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.wording.Phrases;

/** Puts what the cluster says into sentences, each after a space. Messages are no API, so they are quoted and not interpreted. */
public final class Quotes {
    private static final Pattern REASON = Pattern.compile("[A-Za-z][\\w./-]{0,62}");

    private Quotes() {}

    /** As in "cluster-autoscaler says (FailedScaleUp): out of resources." */
    public static String of(Event event) {
        // An external provisioner reports as DRIVER_POD_UID.
        String from = event.from().replaceFirst("_.*_.*", "");
        return Phrases.sentence((from.isEmpty() ? "An Event" : from) + " says (" + event.reason() + "): "
                + event.message().strip());
    }

    /** Empty if there is none. */
    public static String first(List<Event> events) {
        return events.isEmpty() ? "" : of(events.get(0));
    }

    /** The pod's status.reason and status.message; empty if it has neither. */
    public static String status(Pod pod) {
        String said = pod.status().quoted();
        return said.isEmpty() ? "" : Phrases.sentence("Its status says " + said);
    }

    /** Each condition that is not True. */
    public static String unmet(String kind, List<Condition> conditions) {
        return conditions.stream()
                .filter(condition -> !condition.isTrue() && !condition.type().equals("DisruptionTarget"))
                .map(condition -> Phrases.sentence("The " + kind + " says that " + condition.quoted()))
                .collect(Collectors.joining());
    }

    public static String ofInstance(Condition condition) {
        return unmet("Instance", List.of(condition));
    }

    public static String expired(Lease lease) {
        return " The leader Lease " + lease.key() + " has not been renewed since about " + lease.renewed()
                + (lease.holder().isEmpty() ? "." : "; its last holder was " + lease.holder() + ".");
    }

    /** Whether the text is a reason code, and so may be a label. A provider can put a whole sentence in its place. */
    public static boolean isReason(String text) {
        return REASON.matcher(text).matches();
    }
}
