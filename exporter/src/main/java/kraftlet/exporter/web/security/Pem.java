package kraftlet.exporter.web.security;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.impl.KeyStoreHelper;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509KeyManager;
import javax.net.ssl.X509TrustManager;
import kraftlet.exporter.model.BadInputException;

/** PEM text, and the setting that it came from, for errors. */
record Pem(String origin, String text) {
    /** Trusts the certificates in the text. */
    X509TrustManager trustManager() {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(certificates());
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException e) {
            throw new BadInputException(origin + " cannot be used: " + e.getMessage(), e);
        }
    }

    /** What PemTrustOptions calls. That class needs a running Vert.x, and the file is checked before there is one. */
    private KeyStore certificates() {
        try {
            return KeyStoreHelper.loadCA(Stream.of(Buffer.buffer(text)));
        } catch (Exception e) {
            boolean damaged = text.contains("-----BEGIN CERTIFICATE-----");
            throw new BadInputException(origin + " holds " + (damaged ? "a damaged" : "no PEM") + " certificate", e);
        }
    }

    /** This key with its chain. The JDK would take a key of another certificate, and then fail every handshake. */
    PemKeyCertOptions keyOf(Pem chain) {
        // Read alone first, so that an error names the right one of the two files.
        var unused = chain.certificates();
        PemKeyCertOptions pair =
                new PemKeyCertOptions().setKeyValue(Buffer.buffer(text)).setCertValue(Buffer.buffer(chain.text));
        X509KeyManager keys;
        String alias;
        try {
            // Vert.x is needed only to read paths, and these are values.
            alias = pair.loadKeyStore(null).aliases().nextElement();
            keys = (X509KeyManager) pair.getKeyManagerFactory(null).getKeyManagers()[0];
        } catch (Exception e) {
            throw new BadInputException(origin + " holds no unencrypted RSA or ECDSA key for " + chain.origin, e);
        }
        if (!matches(keys.getPrivateKey(alias), keys.getCertificateChain(alias)[0].getPublicKey())) {
            throw new BadInputException(origin + " is not the key of the first certificate in " + chain.origin);
        }
        return pair;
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
