package kraftlet.exporter.app.query;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;

/**
 * Where a running exporter is.
 *
 * @param path what a proxy puts before the exporter's own paths, with no trailing slash
 * @param user the one in the URL, or empty
 */
public record ExporterAddress(boolean tls, String host, int port, String path, String user) {
    public static ExporterAddress parse(String url) {
        // Such a URL is never quoted, since the message may end up in a log.
        if (url.matches("(?s)([a-zA-Z]+://)?+[^/@]*:.*@.*")) {
            throw new BadInputException("--server: a password in the URL shows in the list of processes;"
                    + " give --server.user, with --server.password-file or " + ExporterCredentials.PASSWORD_VARIABLE);
        }
        String problem =
                "--server: '" + Text.clip(url, 200) + "' is not an exporter's address, such as http://localhost:8080";
        try {
            URI uri = new URI(url);
            String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
            if (!scheme.matches("https?")
                    || uri.getHost() == null
                    || uri.getPort() > 65_535
                    || uri.getRawQuery() != null) {
                throw new BadInputException(problem);
            }
            boolean tls = scheme.equals("https");
            return new ExporterAddress(
                    tls,
                    uri.getHost().replaceAll("[\\[\\]]", ""),
                    uri.getPort() >= 0 ? uri.getPort() : tls ? 443 : 80,
                    uri.getRawPath().replaceFirst("/+$", ""),
                    uri.getUserInfo() == null ? "" : uri.getUserInfo());
        } catch (URISyntaxException e) {
            throw new BadInputException(problem, e);
        }
    }

    @Override
    public String toString() {
        return (tls ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + path;
    }
}
