package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import kraftlet.exporter.cli.input.ConfigFile;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.testkit.Json;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class MainTest {
    private record Result(int status, String out, String err) {}

    @TempDir
    Path folder;

    @AfterEach
    void forgetTheConsole() {
        LogManager.getLogManager().reset();
    }

    private static Result run(String input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
        int status = Main.run(args, console);
        console.out().flush();
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static Result explain(String dump, String... args) {
        return run(
                dump,
                Stream.concat(Stream.of("explain", "--from-file", "-", "--at", NOW.toString()), Stream.of(args))
                        .toArray(String[]::new));
    }

    private static void assertRefused(Result result, String cause) {
        assertThat(result.status).isEqualTo(2);
        assertThat(result.out).isEmpty();
        assertThat(result.err).hasLineCount(1).startsWith("kraftlet-exporter: ").contains(cause);
    }

    private String file(String text) throws IOException {
        return Files.writeString(folder.resolve("file.yaml"), text).toString();
    }

    @Test
    void explainsTheDemoWhereverTheCommandStands() {
        Result result = run("", "--demo", "explain");

        assertThat(result.status).isEqualTo(1);
        assertThat(result.out)
                .contains(
                        "ns-a1/web-2 (project orchard): unschedulable for 4d",
                        "runtime_missing",
                        "node selector      0 nodes left",
                        "Remedy",
                        "3 findings");
    }

    @Test
    void exitsByWhatTheFilterFinds() {
        String dump = yaml(node("a"), rejected("db-0").ownedBy("StatefulSet", "db"), running("fine", "a"));

        assertThat(Stream.of("apps", "apps/db", "apps/db-0").map(target -> explain(dump, target).status))
                .containsOnly(1);
        Result fine = explain(dump, "apps/fine");
        assertThat(fine.status).isZero();
        assertThat(fine.out).contains("Nothing is stuck here (1 outside the filter)");
        assertThat(fine.err).isEmpty();
        assertThat(explain(dump, "--project", "typo").err).contains("nothing that matches project 'typo'");
    }

    @Test
    void theGraceDecidesWhatShows() {
        String dump = yaml(node("a"), bound("p", "a"));

        assertThat(explain(dump, "--grace", "59m60s").status).isEqualTo(1);
        assertThat(explain(dump, "--grace=1.5h").status).isZero();
    }

    @Test
    void textFromTheClusterCannotSteerTheTerminal() {
        String dump = yaml(node("a"), pod("p").spec("schedulerName: \"x\\e[2J\\n\\x9b\""));

        assertThat(explain(dump).out).contains("x\\u001b[2J\\n\\u009b").doesNotContainPattern("[\\x1b\\x9b]");
        String json = explain(dump, "-o", "json").out;
        assertThat(json).doesNotContainPattern("[\\x1b\\x9b]");
        assertThat(Json.parse(json).at("/findings/0/detail").asString()).isEqualTo("x\033[2J\n" + (char) 0x9b);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--demo --bogus | --bogus",
                "explian --demo | 'explian' is not a command",
                "--demo --publish-events | needs a live cluster",
                "--demo --server http://127.0.0.1:1 | --server",
                "--demo --grace 60 | not a duration",
                "--demo --grace=-1s | not a duration",
                "--demo --max-series=-1 | --max-series",
                "--demo --log.level loud | --log.level",
                "--demo --web.listen-address 8080 | [HOST]:PORT",
                "--demo --web.listen-address :70000 | [HOST]:PORT",
                "--demo --from-file x | only one source",
                "explain --demo --at 2026-01-01T00:00:00Z | --at goes with",
                "explain --from-file x --at noon | --at: 'noon'",
                "explain --from-file nowhere.yaml | nowhere.yaml: no such file",
                "explain --demo a/b/c | NAMESPACE/NAME",
                "explain --demo -o xml | --output",
                "--demo --config.file nowhere.yaml | no such file",
                "explain --kubeconfig nowhere | kubeconfig nowhere: no such file"
            })
    void aBadFlagGivesOneLine(String args, String cause) {
        assertRefused(run("", args.split(" ", -1)), cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`` | at least one runtime",
                "runtimes: [] | at least one runtime",
                "runtime: [] | unknown key 'runtime'",
                "runtimes: [{name: a}] | no nodeSelector",
                "runtimes: [{name: a, nodeselector: b}] | unknown key 'nodeselector'",
                "runtimes: [{name: a, nodeSelector: {b: c}}] | such as key=value",
                "runtimes: [{name: a, nodeSelector: 'b in c'}] | not a label selector",
                "runtimes: [{name: a, nodeSelector: b, podSelector: ''}] | podSelector must be",
                "runtimes: [{name: a, name: b}] | given twice",
                "runtimes: [{name: a, nodeSelector: b}, {name: a}] | duplicate runtime name",
                "runtimes: [{name: 'a b'}] | name must be",
                "runtimes: [{name: a, nodeSelector: b, instanceClasses: [x]}, {instanceClasses: [x]}] | already belongs to runtime a",
                "runtimes: [ | not valid YAML"
            })
    void aBadConfigFileGivesOneLine(String config, String cause) throws IOException {
        Result result = run("", "explain", "--demo", "--config.file", file(config));

        assertRefused(result, cause);
        assertThat(result.err).contains("file.yaml, line 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "current-context: c | users: [{token: hunter2 | not a valid kubeconfig",
                "current-context: c | current-context: gone | current-context names no context",
                "{cluster: k | {cluster: gone | names no cluster",
                "https://127.0.0.1:1 | ftp://127.0.0.1:1 | not an http or https address",
                "token: hunter2 | tokenFile: gone | token file: no such file",
                "server: | certificate-authority: gone.crt, server: | gone.crt",
                "token: hunter2 | exec: {apiVersion: v1, command: echo, args: [hunter2]} | plugin 'echo' gave no credentials",
                "c | c | cannot list"
            })
    void aBadKubeconfigGivesOneLineWithoutItsSecrets(String part, String replacement, String cause) throws IOException {
        Result result = run("", "explain", "--kubeconfig", file(kubeconfig().replace(part, replacement)));

        assertRefused(result, cause);
        assertThat(result.err).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "RSA, SHA256withRSA, cannot list",
        "EC, SHA256withECDSA, cannot list",
        "Ed25519, Ed25519, only RSA and EC"
    })
    @SuppressWarnings("JavaUtilDate") // BouncyCastle takes nothing else.
    void aClientKeyIsLoadedAsWhatItsCertificateSaysItIs(String algorithm, String signature, String outcome)
            throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        X500Name name = new X500Name("CN=user");
        byte[] certificate = new JcaX509v3CertificateBuilder(
                        name, BigInteger.ONE, new Date(0), new Date(1000), name, keys.getPublic())
                .build(new JcaContentSignerBuilder(signature).build(keys.getPrivate()))
                .getEncoded();
        String pem = "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n";
        Files.writeString(
                folder.resolve("crt"),
                pem.formatted("CERTIFICATE", Base64.getMimeEncoder().encodeToString(certificate)));
        Files.writeString(
                folder.resolve("key"),
                pem.formatted(
                        "PRIVATE KEY",
                        Base64.getMimeEncoder().encodeToString(keys.getPrivate().getEncoded())));

        String config = file(kubeconfig().replace("token: hunter2", "client-certificate: crt, client-key: key"));

        assertRefused(run("", "explain", "--kubeconfig", config), outcome);
    }

    @Test
    void anUnknownContextNeverFallsBackToTheCurrentOne() throws IOException {
        assertRefused(run("", "explain", "--kubeconfig", file(kubeconfig()), "--context", "prod"), "no context 'prod'");
    }

    private static String kubeconfig() {
        return """
                apiVersion: v1
                kind: Config
                current-context: c
                contexts: [{name: c, context: {cluster: k, user: u}}]
                clusters: [{name: k, cluster: {server: 'https://127.0.0.1:1'}}]
                users: [{name: u, user: {token: hunter2}}]
                """;
    }

    @Test
    void theDocumentedConfigurationAddsKata() throws IOException {
        String page = Files.readString(Path.of("../docs/configuration.md"));
        String example = page.split("```(yaml)?\n", -1)[1];

        List<RuntimeSpec> runtimes = ConfigFile.read(Path.of(file("\ufeff" + example.replace("\n", "\r\n"))))
                .runtimes();

        assertThat(runtimes)
                .startsWith(RuntimeSpec.UNIKRAFT)
                .extracting(RuntimeSpec::name)
                .containsExactly("unikraft", "kata");
    }

    @Test
    void theHelpAndTheManualNameEveryFlag() throws IOException {
        String help = run("", "--help").out;
        String page = Files.readString(Path.of("../docs/cli.md"));

        for (Object command : List.of(new Serve(null), new Explain(null))) {
            new CommandLine(command)
                    .getCommandSpec()
                    .options()
                    .forEach(option ->
                            assertThat(List.of(help, page)).allMatch(text -> text.contains(option.longestName())));
        }
        String manual = page + Files.readString(Path.of("../docs/questions.md"));
        Main.commands(Console.system(), name -> true)
                .getSubcommands()
                .values()
                .forEach(command -> assertThat(command.getCommandSpec().options())
                        .allSatisfy(option -> assertThat(manual).contains(option.longestName())));
        assertThat(run("", "--version").out.strip()).isEqualTo("kraftlet-exporter " + Build.VERSION);
    }

    @Test
    void theManualHasEveryCause() throws IOException {
        String page = Files.readString(Path.of("../docs/causes.md"));

        assertThat(Cause.values()).allSatisfy(cause -> assertThat(page).contains("| `" + cause.label() + "`"));
    }

    @Test
    void aManifestsTopLevelKeyThatIsThereTwiceIsNamed() {
        String twice = """
                apiVersion: v1
                kind: Pod
                metadata: {name: a}
                spec: {containers: [{name: a, image: b}]}
                metadata: {name: b}
                """;

        Run.withInput(twice, "fit", "-f", "-", "--demo").assertRefused("'metadata' is there twice");
    }
}
