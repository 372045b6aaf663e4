package kraftlet.exporter.source.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    private static final URI SERVER = URI.create("https://api.example.test:6443/");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "api.example.test | '' | true",
                "api.example.test | * | false",
                "api.example.test | 'other.test, EXAMPLE.test' | false",
                "api.example.test | .example.test | false",
                "api.example.test | *.example.test | false",
                "example.test | .example.test | true",
                "api.example.test | ample.test | true",
                "api.example.test | example.test:6443 | false",
                "api.example.test | example.test:443 | true",
                "api.example.test | '10.0.0.0/8,<local>,,1.2.3.4/99' | true",
                "192.0.2.7 | 192.0.2.0/24 | false",
                "192.0.2.7 | 192.0.2.7:6443 | false",
                "192.0.2.7 | '192.0.2.8,2.7,2001:db8::/32' | true",
                "[2001:db8::7] | 2001:db8::/32 | false",
                "[2001:db8::7] | [2001:db8::7]:6443 | false",
                "127.0.0.2 | '' | false",
                "[::1] | '' | false",
                "localhost | '' | false"
            })
    void noProxyExemptsWhatItDoesInGo(String host, String noProxy, boolean proxied) {
        URI proxy = Proxies.choose(
                URI.create("https://" + host + ":6443/"),
                "",
                Map.of("https_proxy", "gate.test:3128", "NO_PROXY", noProxy));

        assertThat(proxy).isEqualTo(proxied ? URI.create("http://gate.test:3128") : null);
    }

    @Test
    void theKubeconfigsProxyWinsOverTheEnvironment() {
        assertThat(Proxies.choose(SERVER, "socks5://own.test", Map.of("HTTPS_PROXY", "gate.test", "NO_PROXY", "*")))
                .hasHost("own.test");
    }

    @Test
    void eachSchemeHasItsOwnVariable() {
        assertThat(Proxies.choose(SERVER, "", Map.of("HTTP_PROXY", "gate.test")))
                .isNull();
    }

    @Test
    void aBadProxyIsNamedWithoutItsPassword() {
        assertThatThrownBy(() -> Proxies.choose(SERVER, "ftp://me:hunter2@gate.test", Map.of()))
                .hasMessageContaining("proxy-url")
                .hasMessageNotContaining("hunter2");
    }
}
