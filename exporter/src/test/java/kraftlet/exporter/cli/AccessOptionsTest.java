package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessOptionsTest {
    @Test
    void withNoFlagItListensOnLoopbackAlone() throws IOException {
        try (ServerSocket taken = new ServerSocket()) {
            try {
                taken.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 8080));
            } catch (BindException e) {
                assertThat(e).hasMessageContaining("in use");
            }
            Run.onDump(yaml(node("a"), running("p", "a")), "serve").assertRefused("cannot listen on 127.0.0.1:8080");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --demo --web.auth kubernetes                                                  | needs a live cluster
            --demo --web.auth basic                                                       | --web.auth
            --demo --web.local-address 0.0.0.0:0                                          | must be on loopback
            --demo --web.local-address 8081                                               | --web.local-address: '8081'
            explain --demo --server.insecure-skip-verify                                  | go with --server
            explain --server https://127.0.0.1:1 --server.token-file nowhere              | nowhere: no such file
            explain --server https://127.0.0.1:1 --server.token-file a --server.user b    | not both
            explain --server http://127.0.0.1:1 --server.insecure-skip-verify             | need an https:// address
            """)
    void aFlagThatCannotWorkGivesOneLine(String args, String cause) {
        Run.of((Object[]) args.split(" ", -1)).assertRefused(cause);
    }

    @Test
    void aFileThatHoldsNoTokenIsNotQuoted() {
        Run run = Run.of(
                "explain",
                "--server",
                "https://127.0.0.1:1",
                "--server.token-file",
                Scratch.file("token", "secret words"));

        run.assertRefused("holds no token");
        assertThat(run.err()).doesNotContain("secret");
    }

    @Test
    void aTokenIsNeverSentInTheClear() throws IOException {
        List<Boolean> authorized = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            authorized.add(exchange.getRequestHeaders().containsKey("Authorization"));
            exchange.getResponseHeaders().add("WWW-Authenticate", "Bearer");
            exchange.sendResponseHeaders(401, -1);
            exchange.close();
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort();
            Run.on(false, Map.of("KRAFTLET_EXPORTER_TOKEN", "secret"), "", "explain", "--server", url)
                    .assertRefused("over https");
        } finally {
            server.stop(0);
        }
        assertThat(authorized).containsExactly(false);
    }
}
