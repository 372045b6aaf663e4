package kraftlet.exporter.source.live;

import java.util.regex.Pattern;

/** Orders resourceVersions, which are etcd's revisions in every API server that is backed by etcd. */
final class ResourceVersions {
    private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,17}");

    private ResourceVersions() {}

    /** The second only if it is a number, and the first is not a higher one. */
    static String later(String a, String b) {
        return NUMBER.matcher(b).matches() && !isBefore(b, a) ? b : a;
    }

    /** False if either is not a number. */
    static boolean isBefore(String a, String b) {
        return NUMBER.matcher(a).matches() && NUMBER.matcher(b).matches() && Long.parseLong(a) < Long.parseLong(b);
    }
}
