package kraftlet.exporter.model;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Why an image could not be pulled, by the words of registries and container runtimes. The first that matches holds. */
public enum PullError {
    DISK_FULL("no space left(?: on device)?|disk quota exceeded|read-only file system|input/output error"),
    NODE_RUNTIME(
            "dial unix|failed to (?:inspect image|stat parent|prepare extraction snapshot|unmount)|from content store|pull QPS exceeded"),
    RATE_LIMITED("too ?many ?requests|(?:pull )?rate limit|(?:status(?: code)?:?|http|URL:) 429"),
    SERVER_ERROR(
            "(?:5\\d\\d )?(?:internal server error|bad gateway|service (?:temporarily )?unavailable|gateway time-?out)|(?:status(?: code)?:?|http|response:|URL:) 5\\d\\d|could not fetch content descriptor"),
    DNS("no such host|(?:temporary failure in )?name resolution|server misbehaving|could not resolve host"),
    TLS(
            "x509:(?: certificate (?:signed by unknown authority|has expired or is not yet valid|is valid for))?|tls: [a-z ]{0,40}(?:certificate|handshake|internal error)|server gave HTTP response to HTTPS client"),
    UNREACHABLE(
            "connection (?:refused|reset(?: by peer)?|timed out)|i/o timeout|TLS handshake timeout|no route to host|network is unreachable|(?:context )?deadline exceeded|Client\\.Timeout exceeded|request canceled|context canceled|failed size validation|unexpected commit (?:size|digest)|proxyconnect|(?:unexpected |URL:: )EOF|stream error|GOAWAY|registry is unavailable|RegistryUnavailable|dial tcp"),
    WRONG_PLATFORM("no match for platform|no matching manifest|no image found in (?:manifest list|image index)"),
    UNUSABLE("schema 1|media type URL: is no longer supported|unsupported media type|max depth exceeded"),
    NOT_ON_NODE("pull policy of Never"),
    INVALID_NAME("invalid reference format|InvalidImageName|couldn't parse image"),
    UNSIGNED("SignatureValidationFailed|signature (?:validation|verification)|Source image rejected"),
    NOT_FOUND_OR_DENIED("does not exist or may require"),
    DENIED(
            "(?:40[13] )?(?:unauthorized|forbidden)|(?:status(?: code)?:?|http|URL:) 40[13]|authentication required|(?:access )?denied|no basic auth credentials|authorization failed|failed to authorize|insufficient_scope|anonymously"),
    NOT_FOUND("(?:404 )?not found|manifest unknown|name unknown|does not exist|no such (?:tag|image)"),
    UNRECOGNIZED("(?!)");

    private static final String KRAFTLETS = "image pull failed";

    /** Quoted text, URLs and references are names that a tenant chose, and may hold any word. An RPC's description is not. */
    private static final Pattern NAMES = Pattern.compile(
            "\\\\?\"[^\"]*\"|(?<!\\S)(?!i/o|input/output)\\S*[/@]\\S*|(?<!\\S)[\\w.-]+:[\\w.-]+(?=:?(?:\\s|$))|(?<!\\S)[a-z0-9]+(?:[.-][a-z0-9]+)+(?=:)");

    private final Pattern words;

    PullError(String words) {
        this.words = Pattern.compile("(?<![\\w.-])(?:" + words + ")(?![\\w-])", Pattern.CASE_INSENSITIVE);
    }

    public static PullError of(String message) {
        String said = withoutNames(message);
        return Stream.of(values())
                .filter(error -> error.words.matcher(said).find())
                .findFirst()
                .orElse(UNRECOGNIZED);
    }

    /** Whether the pull failed on the way to the image, and not on its name. */
    public boolean isOnTheWay() {
        return compareTo(UNREACHABLE) <= 0;
    }

    public boolean mayBeDenial() {
        return this == DENIED || this == NOT_FOUND_OR_DENIED;
    }

    /** Whether it is how a kraftlet words a failed pull. */
    public static boolean isKraftlets(String message) {
        return message.toLowerCase(Locale.ROOT).contains(KRAFTLETS);
    }

    /** A kraftlet's message, cut down to phrases that are known here. It is the same error, and holds nobody's own text. */
    public static String knownPhrases(String message) {
        String said = withoutNames(message);
        return Stream.concat(
                        Stream.of(KRAFTLETS),
                        Stream.of(values())
                                .flatMap(error ->
                                        error.words.matcher(said).results().limit(1))
                                .map(found -> found.group().replaceFirst("^URL: ", "status ")))
                .collect(Collectors.joining(": "));
    }

    private static String withoutNames(String message) {
        return NAMES.matcher(Text.clip(message, 4096).replace("desc = \"", "desc = "))
                .replaceAll("URL:");
    }
}
