package kraftlet.exporter.admission;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.SecurityViolation;
import kraftlet.exporter.model.SecurityViolation.Level;
import org.jspecify.annotations.Nullable;

/**
 * The Pod Security Standard that a namespace enforces.
 *
 * @param version its minor version, or {@link #LATEST}
 */
record PodSecurity(String namespace, Level level, int version) {
    private static final String ENFORCE = "pod-security.kubernetes.io/enforce";
    private static final Pattern VERSION = Pattern.compile("v1\\.([0-9]{1,4})");
    private static final int LATEST = Integer.MAX_VALUE - 1;

    /** "Latest" is the API server's own version, which is not read. It is taken to be at least this one. */
    private static final int OLDEST_SERVER = 32;

    static PodSecurity of(Namespace namespace) {
        Matcher pinned = VERSION.matcher(namespace.labels().getOrDefault(ENFORCE + "-version", ""));
        Level level = switch (namespace.labels().getOrDefault(ENFORCE, "privileged")) {
            case "privileged" -> Level.PRIVILEGED;
            case "baseline" -> Level.BASELINE;
            // The API server reads a level that it does not know as the strictest.
            default -> Level.RESTRICTED;
        };
        return new PodSecurity(namespace.name(), level, pinned.matches() ? Integer.parseInt(pinned.group(1)) : LATEST);
    }

    @Nullable
    Denial check(Set<SecurityViolation> violations) {
        String found = forbidden(violations, version);
        return found.isEmpty()
                ? null
                : new Denial(
                        Denial.Reason.FORBIDDEN,
                        "PodSecurity " + level.label(),
                        "Pod Security would refuse the pod. Namespace " + namespace + " enforces " + level.label()
                                + ", and the pod has " + found + ".",
                        "Change the pod's security settings, or the namespace's label " + ENFORCE + ".");
    }

    /** For what only the newer versions of the standard allow. */
    Optional<String> doubt(Set<SecurityViolation> violations) {
        return Optional.of(version == LATEST ? forbidden(violations, OLDEST_SERVER) : "")
                .filter(found -> !found.isEmpty() && check(violations) == null)
                .map(found -> "The pod has " + found
                        + ". Whether Pod Security allows that depends on the cluster's version.");
    }

    private String forbidden(Set<SecurityViolation> violations, int minorVersion) {
        return violations.stream()
                .filter(violation -> violation.isForbidden(level, minorVersion))
                .map(SecurityViolation::what)
                .distinct()
                .collect(Collectors.joining("; "));
    }
}
