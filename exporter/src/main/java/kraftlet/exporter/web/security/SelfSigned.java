package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.security.auth.x500.X500Principal;

/**
 * Makes a certificate for a key that never leaves this process. The JDK has no public way to, and the libraries that
 * have one need either a writable folder or eight megabytes.
 */
final class SelfSigned {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OCTET_STRING = 0x04;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final int DNS_NAME = 0x82;
    private static final int EXTENSIONS = 0xA3;

    private SelfSigned() {}

    static TlsConfig tls() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            return new TlsConfig(
                    pem("CERTIFICATE", certificate(keys)),
                    pem("PRIVATE KEY", keys.getPrivate().getEncoded()),
                    Optional.empty(),
                    false,
                    List.of(),
                    List.of("TLSv1.2", "TLSv1.3"),
                    List.of());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java cannot sign with ECDSA", e);
        }
    }

    /** RFC 5280. It has that standard's date for "never expires", since its key ends with the process. */
    private static byte[] certificate(KeyPair keys) throws GeneralSecurityException {
        byte[] version3 = HexFormat.of().parseHex("a003020102");
        byte[] ecdsaWithSha256 = HexFormat.of().parseHex("300a06082a8648ce3d040302");
        byte[] subjectAltName = HexFormat.of().parseHex("0603551d11");
        byte[] name = new X500Principal("CN=kraftlet-exporter").getEncoded();
        byte[] names = der(SEQUENCE, der(DNS_NAME, ascii("localhost")), der(DNS_NAME, ascii("kraftlet-exporter")));
        byte[] body = der(
                SEQUENCE,
                version3,
                der(INTEGER, new BigInteger(126, new SecureRandom()).setBit(126).toByteArray()),
                ecdsaWithSha256,
                name,
                der(SEQUENCE, der(UTC_TIME, ascii("200101000000Z")), der(GENERALIZED_TIME, ascii("99991231235959Z"))),
                name,
                keys.getPublic().getEncoded(),
                der(EXTENSIONS, der(SEQUENCE, der(SEQUENCE, subjectAltName, der(OCTET_STRING, names)))));
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(keys.getPrivate());
        signature.update(body);
        return der(SEQUENCE, body, ecdsaWithSha256, der(BIT_STRING, new byte[] {0}, signature.sign()));
    }

    /** One value of at most 65,535 bytes. */
    private static byte[] der(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            content.writeBytes(part);
        }
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        value.write(tag);
        if (content.size() > 0xFF) {
            value.write(0x82);
            value.write(content.size() >> 8);
        } else if (content.size() > 0x7F) {
            value.write(0x81);
        }
        value.write(content.size());
        value.writeBytes(content.toByteArray());
        return value.toByteArray();
    }

    private static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }

    private static Pem pem(String type, byte[] der) {
        String base64 = Base64.getMimeEncoder(64, ascii("\n")).encodeToString(der);
        return new Pem(
                "the self-signed certificate",
                "-----BEGIN " + type + "-----\n" + base64 + "\n-----END " + type + "-----\n");
    }
}
