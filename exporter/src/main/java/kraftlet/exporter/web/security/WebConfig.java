package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.model.BadInputException;

/** What a web configuration file and the files that it names say. Equal when nothing in them has changed. */
record WebConfig(Optional<TlsConfig> tls, boolean http2, Map<String, String> headers, Map<String, String> users) {
    static final WebConfig OPEN = new WebConfig(Optional.empty(), true, Map.of(), Map.of());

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
        Section root = Section.parse(contents(file))
                .allowing(List.of("tls_server_config", "http_server_config", "basic_auth_users"));
        Section tls = root.section("tls_server_config");
        Section http = root.section("http_server_config").allowing(List.of("http2", "headers"));
        return new WebConfig(
                tls.isEmpty() ? Optional.empty() : Optional.of(TlsConfig.read(tls, file)),
                http.flag("http2", true),
                headers(http.section("headers").allowing(HEADERS)),
                users(root.section("basic_auth_users")));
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

    private static Map<String, String> headers(Section section) {
        Map<String, String> headers = section.entries();
        headers.replaceAll((name, value) -> value.strip());
        headers.values().removeIf(String::isEmpty);
        headers.forEach((name, value) -> {
            List<String> choices = HEADER_CHOICES.get(name);
            if (choices != null && !choices.contains(value)) {
                throw section.error(name, "must be " + String.join(" or ", choices));
            }
            if (!HEADER_VALUE.matcher(value).matches()) {
                throw section.error(name, "must be one line of ASCII");
            }
        });
        return Map.copyOf(headers);
    }

    private static Map<String, String> users(Section section) {
        Map<String, String> users = section.entries();
        users.forEach((user, hash) -> {
            if (user.contains(":")) {
                throw section.error(user, "can never log in: basic auth allows no colon in a user name");
            }
            if (!BCRYPT.matcher(hash).matches()) {
                throw section.error(user, "must be a bcrypt hash, such as htpasswd -nBC 10 prints after the colon");
            }
        });
        return Map.copyOf(users);
    }

    @Override
    public String toString() {
        return "WebConfig[secrets withheld]";
    }
}
