package kraftlet.exporter.web.security;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.atomic.AtomicLong;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A fresh key and its certificate, so that the repository holds no key and nothing in it expires. */
public record Identity(KeyPair keys, X509Certificate certificate) {
    private static final AtomicLong SERIAL = new AtomicLong();
    private static final Provider BOUNCY_CASTLE = new BouncyCastleProvider();

    public static Identity authority(String name) {
        KeyPair keys = generate("EC");
        return sign(name, keys, new X500Principal("CN=" + name), keys, Duration.ofDays(1));
    }

    /** A server's certificate for 127.0.0.1. */
    public Identity issueServer() {
        return issueServer("EC");
    }

    Identity issueServer(String algorithm) {
        return issue(algorithm, Duration.ofDays(1), new GeneralName(GeneralName.iPAddress, "127.0.0.1"));
    }

    public Identity issueFor(String dnsName) {
        return issue("EC", Duration.ofDays(1), new GeneralName(GeneralName.dNSName, dnsName));
    }

    Identity issue(String algorithm, Duration remaining, GeneralName name) {
        return sign("leaf", generate(algorithm), certificate.getSubjectX500Principal(), keys, remaining, name);
    }

    public String certificatePem() {
        return pem(certificate);
    }

    public String keyPem() {
        try {
            return pem(new JcaPKCS8Generator(keys.getPrivate(), null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** PKCS #1 or SEC 1, which cert-manager writes by default. */
    String traditionalKeyPem() {
        return pem(keys.getPrivate());
    }

    public PemKeyCertOptions options() {
        return new PemKeyCertOptions()
                .setCertValue(Buffer.buffer(certificatePem()))
                .setKeyValue(Buffer.buffer(keyPem()));
    }

    private static KeyPair generate(String algorithm) {
        try {
            // BouncyCastle's EC keys name their curve inside the SEC 1 structure, as OpenSSL's do.
            KeyPairGenerator generator = algorithm.equals("EC")
                    ? KeyPairGenerator.getInstance("EC", BOUNCY_CASTLE)
                    : KeyPairGenerator.getInstance(algorithm);
            if (algorithm.equals("EC")) {
                generator.initialize(256);
            } else if (algorithm.equals("RSA")) {
                generator.initialize(2048);
            }
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Identity sign(
            String name, KeyPair keys, X500Principal issuer, KeyPair signer, Duration remaining, GeneralName... sans) {
        Instant now = Instant.now();
        var builder = new JcaX509v3CertificateBuilder(
                issuer,
                BigInteger.valueOf(SERIAL.incrementAndGet()),
                Date.from(now.minus(Duration.ofDays(2))),
                Date.from(now.plus(remaining)),
                new X500Principal("CN=" + name),
                keys.getPublic());
        try {
            builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(sans.length == 0));
            if (sans.length > 0) {
                builder.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(sans));
            }
            var signed = builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer.getPrivate()));
            return new Identity(keys, new JcaX509CertificateConverter().getCertificate(signed));
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String pem(Object value) {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
