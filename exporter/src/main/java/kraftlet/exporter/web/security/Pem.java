package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.X509KeyManager;
import kraftlet.exporter.model.BadInputException;

/** PEM text, and the setting that it came from, for errors. */
record Pem(String origin, String text) {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*(-----END CERTIFICATE-----)?");

    List<X509Certificate> certificates() {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
                certificates.add((X509Certificate) factory.generateCertificate(
                        new ByteArrayInputStream(block.group().getBytes(US_ASCII))));
            }
        } catch (CertificateException e) {
            throw new BadInputException(origin + " holds a damaged certificate", e);
        }
        if (certificates.isEmpty()) {
            throw new BadInputException(origin + " holds no PEM certificate");
        }
        return certificates;
    }

    /** This key with its chain. The JDK would take a key of another certificate, and then fail every handshake. */
    PemKeyCertOptions keyOf(Pem chain) {
        PublicKey publicKey = chain.certificates().get(0).getPublicKey();
        PemKeyCertOptions pair =
                new PemKeyCertOptions().setKeyValue(Buffer.buffer(text)).setCertValue(Buffer.buffer(chain.text));
        if (!matches(privateKey(pair, chain), publicKey)) {
            throw new BadInputException(origin + " is not the key of the first certificate in " + chain.origin);
        }
        return pair;
    }

    private PrivateKey privateKey(PemKeyCertOptions pair, Pem chain) {
        try {
            // Vert.x is needed only to read paths, and these are values.
            String alias = pair.loadKeyStore(null).aliases().nextElement();
            return ((X509KeyManager) pair.getKeyManagerFactory(null).getKeyManagers()[0]).getPrivateKey(alias);
        } catch (Exception e) {
            throw new BadInputException(origin + " holds no unencrypted RSA or ECDSA key for " + chain.origin, e);
        }
    }

    private static boolean matches(PrivateKey privateKey, PublicKey publicKey) {
        try {
            Signature signature =
                    Signature.getInstance(privateKey.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
            signature.initSign(privateKey);
            byte[] signed = signature.sign();
            signature.initVerify(publicKey);
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return origin;
    }
}
