package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.config.YamlDocument;
import kraftlet.exporter.config.YamlException;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;

/** What a web configuration file and the files that it names say. Equal when nothing in them has changed. */
record WebConfig(Optional<TlsConfig> tls, boolean http2, Map<String, String> headers, Map<String, String> users) {
    static final WebConfig OPEN = new WebConfig(Optional.empty(), true, Map.of(), Map.of());

    private static final String NOT_YAML = "not one valid YAML document";
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final Pattern BCRYPT = Pattern.compile("\\$2[abxy]\\$(0[4-9]|[12]\\d|3[01])\\$[./A-Za-z0-9]{53}");
    private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]*");
    private static final List<String> HEADERS = List.of(
            "Content-Security-Policy",
            "Strict-Transport-Security",
            "X-Content-Type-Options",
            "X-Frame-Options",
            "X-XSS-Protection");
    private static final Map<String, List<String>> HEADER_CHOICES =
            Map.of("X-Content-Type-Options", List.of("nosniff"), "X-Frame-Options", List.of("deny", "sameorigin"));

    static WebConfig read(Path file) {
        try {
            List<YamlDocument<WebConfigFile>> documents = YamlDocument.readAll(contents(file), WebConfigFile.class);
            if (documents.size() > 1) {
                throw documents.get(1).error("", NOT_YAML);
            }
            return documents.isEmpty() ? OPEN : of(documents.get(0), file);
        } catch (YamlException e) {
            throw new BadInputException(describe(e) + ", near line " + e.line(), e);
        }
    }

    private static String describe(YamlException e) {
        if (e.reason() == YamlException.Reason.SYNTAX) {
            return String.valueOf(e.getMessage()).replace("not valid YAML", NOT_YAML);
        }
        // Every list in this file is of strings.
        return e.getMessage() + (e.expected().equals("a list") ? " of strings" : "");
    }

    private static WebConfig of(YamlDocument<WebConfigFile> document, Path file) {
        WebConfigFile root = document.value();
        WebConfigFile.Http http = requireNonNullElse(root.httpServerConfig(), new WebConfigFile.Http(null, null));
        // A section whose keys have no values was meant to switch TLS on, and must not read as plain HTTP.
        Optional<TlsConfig> tls = Optional.ofNullable(root.tlsServerConfig())
                .filter(section -> document.hasKeys(TlsSection.NAME))
                .map(section -> new TlsSection(section, document, file).read());
        return new WebConfig(
                tls,
                requireNonNullElse(http.http2(), true),
                headers(document, texts(http.headers())),
                users(document, texts(root.basicAuthUsers())));
    }

    /** An unset value is empty, as in the toolkit. */
    private static Map<String, String> texts(@Nullable Map<String, @Nullable String> section) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (section != null) {
            section.forEach((key, value) -> texts.put(key, requireNonNullElse(value, "")));
        }
        return texts;
    }

    static String contents(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new BadInputException("larger than 1 MiB");
            }
            return new String(bytes, UTF_8);
        } catch (NoSuchFileException e) {
            throw new BadInputException("no such file", e);
        } catch (AccessDeniedException e) {
            throw new BadInputException("permission denied", e);
        } catch (IOException e) {
            throw new BadInputException("cannot be read: " + e.getMessage(), e);
        }
    }

    boolean requiresClientCertificate() {
        return tls.map(TlsConfig::requiresClientCertificate).orElse(false);
    }

    private static Map<String, String> headers(YamlDocument<?> document, Map<String, String> headers) {
        headers.replaceAll((name, value) -> value.strip());
        headers.forEach((name, value) -> {
            String path = "http_server_config.headers." + name;
            List<String> choices = HEADER_CHOICES.get(name);
            if (!HEADERS.contains(name)) {
                throw document.error(
                        path, path + " is not supported; the supported keys are " + String.join(", ", HEADERS));
            }
            if (choices != null && !value.isEmpty() && !choices.contains(value)) {
                throw document.error(path, path + " must be " + String.join(" or ", choices));
            }
            if (!HEADER_VALUE.matcher(value).matches()) {
                throw document.error(path, path + " must be one line of ASCII");
            }
        });
        headers.values().removeIf(String::isEmpty);
        return Map.copyOf(headers);
    }

    private static Map<String, String> users(YamlDocument<?> document, Map<String, String> users) {
        users.forEach((user, hash) -> {
            String path = "basic_auth_users." + user;
            if (user.contains(":")) {
                throw document.error(path, path + " can never log in: basic auth allows no colon in a user name");
            }
            if (!BCRYPT.matcher(hash).matches()) {
                throw document.error(
                        path, path + " must be a bcrypt hash, such as htpasswd -nBC 10 prints after the colon");
            }
        });
        return Map.copyOf(users);
    }

    @Override
    public String toString() {
        return "WebConfig[secrets withheld]";
    }
}
