package kraftlet.exporter.web.security;

import io.netty.util.NetUtil;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.TrustOptions;
import java.security.cert.CertificateException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.X509TrustManager;

/**
 * Judges a client's certificate. The handshake only asks for one, because the kubelet has none to show to the probes.
 * Judging each request also ends the open connections of a CA that is no longer trusted.
 */
final class ClientCertificates {
    private static final int EMAIL = 1;
    private static final int DNS = 2;
    private static final int URI = 6;
    private static final int IP = 7;

    private final X509TrustManager trust;
    private final boolean required;
    private final List<String> allowedSans;

    ClientCertificates(Pem authorities, boolean required, List<String> allowedSans) {
        this.trust = authorities.trustManager();
        this.required = required;
        this.allowedSans = allowedSans;
    }

    TrustOptions trustOptions() {
        return TrustOptions.wrap(trust);
    }

    /** Why this client is refused, if it is. */
    Optional<String> refusal(HttpConnection connection) {
        try {
            X509Certificate[] chain = connection.peerCertificates().toArray(new X509Certificate[0]);
            trust.checkClientTrusted(chain, chain[0].getPublicKey().getAlgorithm());
            return allowedSans.isEmpty() || hasAllowedSan(chain[0])
                    ? Optional.empty()
                    : Optional.of("The client certificate has no allowed subject alternative name.");
        } catch (SSLPeerUnverifiedException e) {
            return required ? Optional.of("A client certificate from a trusted CA is required.") : Optional.empty();
        } catch (CertificateException e) {
            return Optional.of("The client certificate has expired or is not trusted.");
        }
    }

    private boolean hasAllowedSan(X509Certificate certificate) throws CertificateParsingException {
        Collection<List<?>> names = certificate.getSubjectAlternativeNames();
        return names != null && names.stream().anyMatch(name -> isAllowed((Integer) name.get(0), name.get(1)));
    }

    private boolean isAllowed(int type, Object name) {
        return switch (type) {
            case EMAIL, DNS, URI -> allowedSans.contains(name.toString());
            // The JDK spells an IPv6 address in full; the toolkit compares its short form.
            case IP -> {
                byte[] address = NetUtil.createByteArrayFromIpAddressString(name.toString());
                yield address != null && allowedSans.contains(NetUtil.bytesToIpAddress(address));
            }
            default -> false;
        };
    }
}
