package kraftlet.exporter.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ProgramIT {
    /** A test JVM that starts a program and names its port. */
    static final class Parent {
        private Parent() {}

        public static void main(String[] args) {
            Alertmanager child = Alertmanager.start("{route: {receiver: nobody}, receivers: [{name: nobody}]}");
            System.out.println("serving " + child.url());
            child.program().awaitExit(Wait.PATIENCE);
        }
    }

    @Test
    void diesWithAJvmThatIsKilled() {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Command command = Command.of(java, "-cp", System.getProperty("java.class.path"), Parent.class.getName());
        try (Program parent = command.start()) {
            parent.await("its child serves", () -> parent.log().matches("(?s).*serving \\S+\\n"));
            String url = parent.log().replaceFirst("(?s).*serving ", "").strip() + "/-/ready";
            assertThat(Http.get(url).statusCode()).isEqualTo(200);

            // Program.kill would take the child too.
            ProcessHandle.of(parent.pid()).orElseThrow().destroyForcibly();

            Wait.patiently()
                    .untilAsserted(
                            () -> assertThatThrownBy(() -> Http.get(url)).hasCauseInstanceOf(ConnectException.class));
        }
    }

    @Test
    void showsTheLogOfAProgramThatEndsBeforeItIsReady() {
        Program program = Command.of("sh", "-c", "echo no such flag; exit 3").start();

        assertThatThrownBy(() -> program.await("it is ready", () -> false))
                .hasMessageContainingAll("exited with 3", "no such flag");
    }
}
