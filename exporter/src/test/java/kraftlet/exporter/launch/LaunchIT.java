package kraftlet.exporter.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Command.Result;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Tools;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to start the exporter: the jar alone, scripts/run in a fresh clone, and the image's parts. */
class LaunchIT {
    private static final Path JDK = Path.of(System.getProperty("java.home"));
    private static final Path JAVA = JDK.resolve("bin/java");
    private static final String DUMP = """
            apiVersion: v1
            kind: List
            items:
              - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
              - {apiVersion: v1, kind: Node, metadata: {name: worker}}
              - apiVersion: v1
                kind: Pod
                metadata: {name: web-0, namespace: shop, creationTimestamp: "2025-01-01T00:00:00Z"}
                spec: {nodeSelector: {unikraft.com/virtual-kubelet: "true"}}
                status: {phase: Pending}
            """;

    @Test
    void theJarAloneServesAndExplainsTheDemo(@TempDir Path empty) throws IOException {
        Files.copy(Repository.jar(), empty.resolve("alone.jar"));

        assertExplains(
                Command.of(JAVA, "-jar", "alone.jar", "explain", "--demo").in(empty));
        serveDemo(Command.of(JAVA, "-jar", "alone.jar").in(empty)).close();
        assertThat(empty.toFile().list()).containsExactly("alone.jar");
    }

    @ParameterizedTest
    @ValueSource(longs = {512L << 20, 8L << 30})
    void theHeapMayGrowToMostOfTheMemoryLimit(long limit) {
        Result result = Command.of(JAVA, "@jvm.options", "-XX:MaxRAM=" + limit, "-XX:+PrintFlagsFinal", "-version")
                .run();

        assertThat(Long.parseLong(find("\\sMaxHeapSize += (\\d+)", result.stderr())))
                .isBetween(limit * 6 / 10, limit * 8 / 10);
        assertThat(result.stdout()).isEmpty();
    }

    @Test
    void runningOutOfMemoryEndsTheProcess() {
        StringBuilder dump = new StringBuilder("{\"kind\":\"List\",\"items\":[{}");
        for (int i = 0; i < 100_000; i++) {
            dump.append(",{\"apiVersion\":\"v1\",\"kind\":\"Node\",\"metadata\":{\"name\":\"%0200d\"}}".formatted(i));
        }
        Result result = Command.of(JAVA, "@jvm.options", "-Xms16m", "-Xmx16m", "-jar", Repository.jar())
                .args("--from-file", "-", "--web.listen-address", Loopback.freeAddress())
                .stdin(dump.append("]}").toString())
                .run();

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.stderr()).contains("OutOfMemoryError");
        assertThat(result.stdout()).isEmpty();
    }

    @Test
    void theImagesModulesAreEnoughToServe() {
        String modules = find("MODULES=(\\S+)", Scratch.read(Path.of("stage-image")));

        try (Exporter exporter = Exporter.with("--demo")
                .jvmFlags("--limit-modules=" + modules)
                .env("OTEL_EXPORTER_OTLP_ENDPOINT", "http://" + Loopback.freeAddress())
                .start()
                .awaitReady()) {
            assertThat(exporter.scrape().series("process_cpu_seconds_total")).hasSize(1);
            assertThat(exporter.get("/").body()).contains("runtime_missing");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "javac", "mvn"})
    void scriptsRunSaysWhatToInstall(String missing, @TempDir Path folder) throws IOException {
        Path bin = Scratch.folder("bin");
        for (String tool : new String[] {"bash", "dirname", "readlink", "mkdir", "java", "javac", "mvn"}) {
            if (!tool.equals(missing)) {
                Files.createSymbolicLink(bin.resolve(tool), Tools.find(tool));
            }
        }

        Result result = Command.of(cloneInto(folder).resolve("scripts/run"), "--demo")
                .withoutEnv("JAVA_HOME")
                .env("PATH", bin)
                .run();

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr())
                .hasLineCount(1)
                .contains("there is no " + missing, missing.equals("mvn") ? "Install Maven" : "Install a JDK");
    }

    /** These share one clone, since a build is slow. */
    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class InAFreshClone {
        private Path elsewhere;
        private Path clone;
        private Result firstRun;

        @BeforeAll
        void runForTheFirstTime(@TempDir Path folder) throws IOException {
            clone = cloneInto(folder);
            elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
            firstRun = run("explain", "--from-file", "-", "-o", "json")
                    .stdin(DUMP)
                    .timeout(Duration.ofMinutes(10))
                    .run();
        }

        @Test
        void theBuildTouchesNeitherStandardInputNorStandardOutput() {
            assertThat(firstRun.stderr()).contains("Building").doesNotContain("without a class archive");
            assertThat(firstRun.stdout()).startsWith("{");
            assertThat(Json.parse(firstRun.stdout()).at("/findings/0/name").asString())
                    .isEqualTo("web-0");
            assertThat(firstRun.exitCode()).isEqualTo(1);
        }

        @Test
        void aLaterRunBuildsNothingAndFindsRelativeFiles() throws IOException {
            Files.writeString(elsewhere.resolve("a dump.yaml"), DUMP);

            assertThat(assertExplains(run("explain", "--from-file", "a dump.yaml"))
                            .stderr())
                    .isEmpty();
        }

        @Test
        void theClassArchiveFitsAndCoversServingAndTheApiClient() {
            Result result =
                    run().env("JAVA_OPTS", "-XX:+PrintSharedArchiveAndExit").run();

            assertThat(Stream.of(
                            "archive is valid", "kraftlet.exporter.metrics.Exposition", "sun.security.ssl.ClientHello"))
                    .allMatch(result.stderr()::contains);
        }

        @Test
        void theProcessIsTheExporterItself() {
            try (Program program = serveDemo(run())) {
                ProcessHandle process = ProcessHandle.of(program.pid()).orElseThrow();

                assertThat(process.info().command().orElseThrow()).endsWith("/java");
                assertThat(process.children()).isEmpty();
            }
        }

        @Test
        void aChangedSourceIsBuiltAndAFailedBuildRunsNothing() throws IOException {
            Path pom = clone.resolve("pom.xml");
            String text = Files.readString(pom);
            FileTime time = Files.getLastModifiedTime(pom);
            try {
                Files.writeString(pom, "not a pom");
                Result result = run("--version").run();

                assertThat(result.exitCode()).isEqualTo(2);
                assertThat(result.stderr()).contains("the build failed");
                assertThat(result.stdout()).isEmpty();
            } finally {
                Files.setLastModifiedTime(Files.writeString(pom, text), time);
                Files.deleteIfExists(clone.resolve("exporter/target/build.unfinished"));
            }
        }

        private Command run(Object... args) {
            return Command.of(clone.resolve("scripts/run"), args).in(elsewhere);
        }
    }

    /** What a build reads, in a folder whose name needs quoting. */
    private static Path cloneInto(Path folder) throws IOException {
        Path clone = Files.createDirectory(folder.resolve("a clone"));
        String copy = "tar -c --exclude=exporter/target .mvn pom.xml exporter scripts | tar -x -C \"$0\"";
        Command.of("sh", "-c", copy, clone).in(Repository.root()).run().output();
        return clone;
    }

    private static Result assertExplains(Command explain) {
        Result result = explain.run();
        assertThat(result.stdout()).as(result.stderr()).contains("runtime_missing");
        assertThat(result.exitCode()).isEqualTo(1);
        return result;
    }

    private static Program serveDemo(Command launcher) {
        String address = Loopback.freeAddress();
        Program program = launcher.args("--demo", "--web.listen-address", address)
                .start()
                .awaitOk("http://" + address + "/-/ready");
        Scrape scrape = Scrape.parse(Http.body(Http.get("http://" + address + "/metrics")));
        assertThat(scrape.value("kraftlet_stuck_instances", "cause", "runtime_missing"))
                .isEqualTo(3);
        return program;
    }

    private static String find(String regex, String text) {
        Matcher matcher = Pattern.compile(regex).matcher(text);
        assertThat(matcher.find()).as("%s in %s", regex, text).isTrue();
        return matcher.group(1);
    }
}
