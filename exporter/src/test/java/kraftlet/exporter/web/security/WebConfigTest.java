package kraftlet.exporter.web.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kraftlet.exporter.model.BadInputException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebConfigTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeCertificates() throws IOException {
        Identity ca = Identity.authority("ca");
        Identity server = ca.issueServer();
        Identity edwards = ca.issueServer("Ed25519");
        Files.writeString(folder.resolve("crt"), server.certificatePem());
        Files.writeString(folder.resolve("key"), server.keyPem());
        Files.writeString(folder.resolve("both"), server.keyPem() + server.certificatePem());
        Files.writeString(folder.resolve("other.key"), ca.keyPem());
        Files.writeString(folder.resolve("rsa.key"), ca.issueServer("RSA").keyPem());
        Files.writeString(folder.resolve("ed"), edwards.keyPem() + edwards.certificatePem());
        Files.writeString(folder.resolve("cut.crt"), server.certificatePem().substring(0, 200));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing yet", "{}", "tls_server_config:\nbasic_auth_users:\n"})
    void anEmptyFileMeansPlainHttp(String text) throws IOException {
        assertThat(WebSecurity.load(write(text)).tls()).isFalse();
    }

    @Test
    void oneFileMayHoldTheKeyAndTheCertificate() throws IOException {
        assertThat(WebSecurity.load(write("tls_server_config: {cert_file: both, key_file: both}"))
                        .tls())
                .isTrue();
    }

    @Test
    void aMissingFileIsNamed() {
        Path missing = folder.resolve("missing.yml");

        assertThatThrownBy(() -> WebSecurity.load(missing))
                .isInstanceOf(BadInputException.class)
                .hasMessageEndingWith(missing + ": no such file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            basic_auth_user: {}                                     | basic_auth_user is not supported
            rate_limit: {interval: 1s}                              | rate_limit is not supported
            "a\\nb": 1                                              | a b is not supported
            [hunter2]                                               | the file must be a mapping
            basic_auth_users: {a: hunter2                           | not one valid YAML document
            {basic_auth_users: {}, basic_auth_users: {}}            | a key is given twice
            basic_auth_users: [a]                                   | basic_auth_users must be a mapping
            basic_auth_users: {a: hunter2}                          | basic_auth_users.a must be a bcrypt hash
            basic_auth_users: {a: }                                 | basic_auth_users.a must be a bcrypt hash
            basic_auth_users: {"a:b": hunter2}                      | no colon
            http_server_config: {http2: maybe}                      | http2 must be true or false
            http_server_config: {headers: {Server: x}}              | headers.Server is not supported
            http_server_config: {headers: {X-Frame-Options: x}}     | must be deny or sameorigin
            http_server_config: {headers: {X-XSS-Protection: "a\\nb"}} | must be one line
            tls_server_config: {min_version: TLS13}                 | cert_file or cert is required
            tls_server_config: {cert_file: crt}                     | key_file or key is required
            tls_server_config: {cert_file: gone, key_file: key}     | cert_file gone: no such file
            tls_server_config: {cert_file: ., key_file: key}        | cert_file .: cannot be read
            tls_server_config: {cert_file: key, key_file: key}      | cert_file key holds no PEM certificate
            tls_server_config: {cert_file: cut.crt, key_file: key}  | cert_file cut.crt holds a damaged certificate
            tls_server_config: {cert_file: crt, key_file: crt}      | key_file crt holds no unencrypted RSA or ECDSA key
            tls_server_config: {cert_file: crt, key: hunter2}       | key holds no unencrypted RSA or ECDSA key
            tls_server_config: {cert_file: ed, key_file: ed}        | key_file ed holds no unencrypted RSA or ECDSA key
            tls_server_config: {cert_file: crt, key_file: other.key} | key_file other.key is not the key of
            tls_server_config: {cert_file: crt, key_file: rsa.key}  | key_file rsa.key
            tls_server_config: {cert_file: crt, key_file: -----BEGIN hunter2} | holds PEM text
            """)
    void badInputIsOneLineThatNamesTheCauseAndNoSecret(String text, String cause) throws IOException {
        assertRefused(text, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key: hunter2                                 | key_file and key are both set
            curve_preferences: [X25519]                  | curve_preferences is not supported
            prefer_server_cipher_suites: false           | cannot be false
            cipher_suites: [TLS_RSA_WITH_RC4_128_SHA]    | unknown or insecure suite: TLS_RSA_WITH_RC4_128_SHA
            cipher_suites: all                           | must be a list of strings
            min_version: TLS10                           | min_version must be TLS12 or TLS13
            min_version: TLS13, max_version: TLS12       | min_version is above max_version
            client_ca_file: crt                          | client_auth_type must be RequireAndVerifyClientCert
            client_auth_type: RequireAndVerifyClientCert | needs client_ca_file
            client_auth_type: RequireAnyClientCert       | verifies nothing
            client_auth_type: required                   | client_auth_type must be NoClientCert
            client_allowed_sans: [a]                     | needs client_auth_type RequireAndVerifyClientCert
            client_allowed_sans: []                      | would refuse every client
            client_auth_type: VerifyClientCertIfGiven, client_ca_file: key | client_ca_file key holds no PEM certificate
            """)
    void aTlsSettingThatWouldNotTakeEffectIsAnError(String setting, String cause) throws IOException {
        assertRefused("tls_server_config: {cert_file: crt, key_file: key, " + setting + "}", cause);
    }

    @Test
    void aSecondDocumentIsNotIgnored() throws IOException {
        assertRefused("{}\n---\nbasic_auth_users: {a: hunter2}\n", "not one valid YAML document");
    }

    private static void assertRefused(String text, String cause) throws IOException {
        Path file = write(text);
        assertThatThrownBy(() -> WebSecurity.load(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), cause)
                .hasMessageNotContainingAny("\n", "hunter2");
    }

    private static Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("web.yml"), text);
    }
}
