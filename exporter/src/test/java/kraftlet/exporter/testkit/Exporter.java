package kraftlet.exporter.testkit;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The packaged jar, serving on loopback with the JVM flags and the class archive that it ships with. */
public final class Exporter implements AutoCloseable {
    private final Program program;
    private final String address;

    /** It halves the cost of a start. It is made on first use, once for all test JVMs. */
    private static final class ClassArchive {
        static final Path FILE = Repository.jar().resolveSibling("kraftlet-exporter.jsa");

        static {
            Command.of(Repository.path("scripts/run"), "--version")
                    .env("JAVA_HOME", System.getProperty("java.home"))
                    .timeout(Duration.ofMinutes(10))
                    .run()
                    .output();
        }
    }

    /** How to start it. */
    public static final class Builder {
        private final List<Object> args = new ArrayList<>();
        private final List<String> jvmFlags = new ArrayList<>();
        private final Map<String, String> env = new LinkedHashMap<>();
        private String address = Loopback.freeAddress();

        private String guarded = "";

        private Builder() {}

        public Builder args(Object... more) {
            args.addAll(Arrays.asList(more));
            return this;
        }

        public Builder env(String key, Object value) {
            env.put(key, value.toString());
            return this;
        }

        /** These come after the shipped flags, and so override them. */
        public Builder jvmFlags(String... flags) {
            jvmFlags.addAll(List.of(flags));
            return this;
        }

        /** A {@code host:port} in place of a free one, as for a restart. */
        public Builder address(String hostAndPort) {
            address = hostAndPort;
            return this;
        }

        /** Listens there, and makes its usual address the local one that has no guard. */
        public Builder guardedAt(String hostAndPort) {
            guarded = hostAndPort;
            return this;
        }

        /** Returns at once: for an exporter that speaks TLS, or whose start is under test. */
        public Exporter launch() {
            Command command =
                    java(jvmFlags).args(args).args("--web.listen-address", guarded.isEmpty() ? address : guarded);
            if (!guarded.isEmpty()) {
                command.args("--web.local-address", address);
            }
            return new Exporter(command.env(env).start(), address);
        }

        /** Returns once it is healthy, which may be before it is ready. */
        public Exporter start() {
            Exporter exporter = launch();
            exporter.program.awaitOk(exporter.url() + "/-/healthy");
            return exporter;
        }
    }

    private Exporter(Program program, String address) {
        this.program = program;
        this.address = address;
    }

    /** Takes every argument but the listen address. */
    public static Builder with(Object... args) {
        return new Builder().args(args);
    }

    /** Returns once it is ready. */
    public static Exporter start(Object... args) {
        return with(args).start().awaitReady();
    }

    /** The jar with exactly these arguments, for {@code explain} or for a start that must fail. */
    public static Command command(Object... args) {
        return java(List.of()).args(args);
    }

    private static Command java(List<String> jvmFlags) {
        Command java = Command.of(Path.of(System.getProperty("java.home"), "bin", "java"));
        java.args("@" + Repository.path("exporter/jvm.options"), "-XX:SharedArchiveFile=" + ClassArchive.FILE);
        // The JVM announces these on standard error, which tests read.
        java.withoutEnv("JAVA_TOOL_OPTIONS").withoutEnv("JDK_JAVA_OPTIONS").withoutEnv("_JAVA_OPTIONS");
        return java.args(jvmFlags).args("-jar", Repository.jar());
    }

    public Exporter awaitReady() {
        program.awaitOk(url() + "/-/ready");
        return this;
    }

    /** {@code 127.0.0.1:port}. */
    public String address() {
        return address;
    }

    public int port() {
        return Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
    }

    public String url() {
        return "http://" + address;
    }

    /** For its log, its pid and signals. */
    public Program program() {
        return program;
    }

    public HttpResponse<String> get(String path, String... headers) {
        return Http.get(url() + path, headers);
    }

    public Scrape scrape() {
        return Scrape.parse(Http.body(get("/metrics")));
    }

    public JsonNode report() {
        return Json.parse(Http.body(get("/api/v1/report")));
    }

    @Override
    public void close() {
        program.close();
    }
}
