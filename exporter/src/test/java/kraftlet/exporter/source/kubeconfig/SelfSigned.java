package kraftlet.exporter.source.kubeconfig;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import kraftlet.exporter.testkit.Scratch;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate that is its own authority, for a user or a host of one name, and its key. */
record SelfSigned(Path certificate, Path key) {
    /** An RSA key is written in PKCS #1, as kubeadm writes it, and an EC key in PKCS #8. */
    @SuppressWarnings("JavaUtilDate") // BouncyCastle takes nothing else.
    static SelfSigned named(String name, String algorithm) throws Exception {
        boolean rsa = algorithm.equals("RSA");
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(rsa ? 2048 : 256);
        KeyPair keys = generator.generateKeyPair();
        X500Name subject = new X500Name("CN=" + name);
        Instant now = Instant.now();
        Duration day = Duration.ofDays(1);
        Object certificate = new JcaX509v3CertificateBuilder(
                        subject,
                        BigInteger.ONE,
                        Date.from(now.minus(day)),
                        Date.from(now.plus(day)),
                        subject,
                        keys.getPublic())
                .addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.dNSName, name)))
                .build(new JcaContentSignerBuilder(rsa ? "SHA256withRSA" : "SHA256withECDSA").build(keys.getPrivate()));
        return new SelfSigned(
                pem(certificate), pem(rsa ? keys.getPrivate() : new JcaPKCS8Generator(keys.getPrivate(), null)));
    }

    private static Path pem(Object object) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(object instanceof JcaPKCS8Generator key ? key.generate() : object);
        }
        return Scratch.file("pem", text.toString());
    }
}
