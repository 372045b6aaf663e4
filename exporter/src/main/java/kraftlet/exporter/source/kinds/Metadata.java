package kraftlet.exporter.source.kinds;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Deletion;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/** The metadata and the conditions that objects of many kinds have. */
final class Metadata {
    private static final int LONGEST_MESSAGE = 1024;
    private static final int LONGEST_REASON = 128;

    // A container runtime quotes the command that it could not start, and repeats it in a failed stat.
    private static final Pattern COMMAND = Pattern.compile("exec: \\\\?\".*\\\\?\": (stat .*?: )?", Pattern.DOTALL);

    private static final Pattern LOGIN = Pattern.compile("(?<=://)[^\\s/@:]*+:[^\\s/]*@");

    /** What every kind reads. */
    static final Schema NAME = Schema.EMPTY.text(1, "name").text(3, "namespace").text(6, "resourceVersion");

    static final Schema LIFE = NAME.text(5, "uid").time(8, "creationTimestamp").time(9, "deletionTimestamp");
    static final Schema OWNERS = Schema.EMPTY.objects(
            13,
            "ownerReferences",
            Schema.EMPTY.text(1, "kind").text(3, "name").text(4, "uid").flag(6, "controller"));
    static final Schema OWNED = LIFE.union(OWNERS);

    /** A condition of a kind that is read as JSON, or whose numbers are those of a pod's and a Job's. */
    static final Schema CONDITION = condition(4, 5, 6);

    private Metadata() {}

    /** The start of a kind's schema. */
    static Schema object(Schema metadata) {
        return Schema.EMPTY.object(1, "metadata", metadata);
    }

    /** Each kind numbers these three fields of its conditions in its own way. */
    static Schema condition(int transition, int reason, int message) {
        return Schema.EMPTY
                .text(1, "type")
                .text(2, "status")
                .time(transition, "lastTransitionTime")
                .text(reason, "reason")
                .text(message, "message");
    }

    static @Nullable ObjectId owner(Key owned, Fields metadata, Pool pool) {
        for (Fields owner : metadata.objects("ownerReferences")) {
            if (owner.flag("controller")) {
                // The API server checks the length of none of these, and the kind and the name become labels.
                Key key = new Key(owned.namespace(), Text.clip(owner.text("name"), 253));
                String kind = pool.share(Text.clip(owner.text("kind"), 63));
                Uid uid = Uid.of(owner.text("uid"));
                return key.equals(owned) ? new ObjectId(kind, owned, uid) : pool.share(new ObjectId(kind, key, uid));
            }
        }
        return null;
    }

    static @Nullable Deletion deletion(Fields metadata) {
        Instant due = metadata.time("deletionTimestamp");
        return due == null ? null : new Deletion(due, metadata.texts("finalizers"));
    }

    static @Nullable Fields find(List<Fields> conditions, String type) {
        for (Fields condition : conditions) {
            if (condition.text("type").equals(type)) {
                return condition;
            }
        }
        return null;
    }

    /** YAML without quotes may spell a status in lower case. */
    static Condition.Status status(@Nullable Fields condition) {
        String status = condition == null ? "" : condition.text("status");
        if (status.equalsIgnoreCase("True")) {
            return Condition.Status.TRUE;
        }
        return status.equalsIgnoreCase("False") ? Condition.Status.FALSE : Condition.Status.UNKNOWN;
    }

    static boolean isTrue(@Nullable Fields condition) {
        return status(condition) == Condition.Status.TRUE;
    }

    static Condition condition(Fields condition, Pool pool) {
        return new Condition(
                pool.share(condition.text("type")),
                status(condition),
                reason(condition, pool),
                message(condition.text("message"), pool),
                pool.time(condition.time("lastTransitionTime")));
    }

    static String reason(Fields parent, Pool pool) {
        String reason = parent.text("reason");
        return reason.isEmpty() ? "" : pool.share(Text.clip(reason, LONGEST_REASON));
    }

    /** Clipped, and without a container's command or the login in a URL. */
    static String message(String text, Pool pool) {
        if (text.isEmpty()) {
            return "";
        }
        String message = Text.clip(text, LONGEST_MESSAGE);
        int command = message.indexOf("exec: ");
        if (command >= 0 && message.indexOf('"', command) >= 0) {
            Matcher quoted = COMMAND.matcher(message).region(command, message.length());
            message = message.substring(0, command) + "exec: "
                    + (quoted.lookingAt() ? message.substring(quoted.end()) : "…");
        }
        return pool.share(
                message.indexOf('@') < 0 ? message : LOGIN.matcher(message).replaceAll("…@"));
    }
}
