package kraftlet.exporter.source.kubeconfig;

import io.fabric8.kubernetes.client.utils.IpAddressMatcher;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy by the rules of Go's HTTP client, which kubectl uses. */
final class Proxies {
    private static final String LOOPBACK = "127.0.0.0/8,::1";
    private static final Pattern ADDRESS =
            Pattern.compile("(\\d+(\\.\\d+){3}|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)(/\\d+)?");
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[(.*)]|([^:]*)):(\\d+)");

    private Proxies() {}

    /** The kubeconfig's proxy-url if it has one, whatever the environment says. Null for a direct connection. */
    static @Nullable URI choose(URI server, String proxyUrl, Map<String, String> environment) {
        if (!proxyUrl.isEmpty()) {
            return parse(proxyUrl, "proxy-url");
        }
        String variable = server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        String proxy = lookUp(environment, variable);
        String host = Endpoint.host(server).toLowerCase(Locale.ROOT);
        String exempt = LOOPBACK + "," + lookUp(environment, "NO_PROXY").toLowerCase(Locale.ROOT);
        if (proxy.isEmpty()
                || host.equals("localhost")
                || Stream.of(exempt.split(",")).anyMatch(entry -> covers(entry.strip(), host, Endpoint.port(server)))) {
            return null;
        }
        return parse(proxy.contains("://") ? proxy : "http://" + proxy, variable);
    }

    private static String lookUp(Map<String, String> environment, String name) {
        String upper = environment.getOrDefault(name, "");
        return upper.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper;
    }

    private static boolean covers(String entry, String host, int port) {
        Matcher parts = WITH_PORT.matcher(entry);
        if (parts.matches()) {
            return parts.group(3).equals(String.valueOf(port))
                    && covers(parts.group(parts.group(1) == null ? 2 : 1), host, port);
        }
        if (entry.equals("*")) {
            return true;
        }
        boolean hostIsAddress = ADDRESS.matcher(host).matches();
        if (ADDRESS.matcher(entry).matches()) {
            try {
                return hostIsAddress && new IpAddressMatcher(entry).matches(host);
            } catch (IllegalArgumentException malformed) {
                return false;
            }
        }
        String domain = entry.startsWith("*.") ? entry.substring(1) : entry;
        return !hostIsAddress
                && !domain.isEmpty()
                && (host.equals(domain) || host.endsWith(domain.startsWith(".") ? domain : "." + domain));
    }

    private static URI parse(String proxy, String setting) {
        // The URL is not quoted, since it may hold a password.
        String problem = setting + " is not an http, https or socks5 address";
        try {
            URI uri = URI.create(proxy);
            if (!proxy.matches("(https?|socks5h?)://.+") || uri.getHost() == null || uri.getPort() > 65_535) {
                throw new BadInputException(problem);
            }
            return uri;
        } catch (IllegalArgumentException e) {
            throw new BadInputException(problem);
        }
    }
}
