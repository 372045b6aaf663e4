package kraftlet.exporter.source.kubeconfig;

import java.net.URI;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides which server a request reaches. One address can stand for many clusters, told apart by the
 * proxy or by the TLS name.
 *
 * @param server ends in a slash
 * @param tlsServerName the name to ask for and to expect in the certificate; empty for the server's own
 */
public record Endpoint(
        URI server, String tlsServerName, @Nullable URI proxy) {
    static Endpoint of(String address, String tlsServerName, String proxyUrl) {
        URI server = parse(address.contains("://") ? address : "http://" + address);
        return new Endpoint(server, tlsServerName, Proxies.choose(server, proxyUrl, System.getenv()));
    }

    private static URI parse(String address) {
        try {
            URI uri = URI.create(address);
            if (address.matches("https?://.+") && uri.getHost() != null && uri.getPort() <= 65_535) {
                return URI.create(
                        uri.getScheme() + "://" + uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort())
                                + uri.getRawPath().replaceFirst("/*$", "/"));
            }
        } catch (IllegalArgumentException e) {
            throw notAnAddress(address);
        }
        throw notAnAddress(address);
    }

    private static BadInputException notAnAddress(String address) {
        return new BadInputException(
                "the server '" + address.replaceFirst("//.*@", "//") + "' is not an http or https address");
    }

    /** Whether the server is on this machine, or is that of the cluster in which this process runs. */
    public boolean isNear() {
        String host = host(server);
        return proxy == null
                && (host.matches("localhost|::1|127(\\.\\d+){3}")
                        || host.equals(System.getenv("KUBERNETES_SERVICE_HOST")));
    }

    public boolean isTls() {
        return server.getScheme().equals("https");
    }

    /** The URI's host, without the brackets of an IPv6 address. */
    public static String host(URI uri) {
        return uri.getHost().replace("[", "").replace("]", "");
    }

    /** The URI's port, or its scheme's usual one. */
    public static int port(URI uri) {
        if (uri.getPort() >= 0) {
            return uri.getPort();
        }
        return switch (uri.getScheme()) {
            case "https" -> 443;
            case "http" -> 80;
            default -> 1080;
        };
    }

    /** Leaves out the proxy, whose URL may hold a password. */
    @Override
    public String toString() {
        return server.toString();
    }
}
