package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.ClusterConfig;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

/**
 * Shell completion. The scripts only pass the words on to {@code __complete}, which answers in the protocol that kubectl
 * expects of a plugin: one candidate per line, then a line that says whether file names fit. It reads no cluster.
 */
@Command(
        name = "completion",
        description = "Print a completion script: source <(kraftlet-exporter completion bash)",
        footer = "")
final class Completion implements Callable<Integer> {
    static final String REQUEST = "__complete";

    private static final String FILES = ":0";
    private static final String NO_FILES = ":4";
    private static final String NO_FILES_OR_SPACE = ":6";

    enum Shell {
        BASH,
        ZSH
    }

    private final Console console;

    @Parameters(paramLabel = "SHELL", description = "bash or zsh.")
    private Shell shell = Shell.BASH;

    Completion(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        try (InputStream script = requireNonNull(Completion.class.getResourceAsStream("completion." + lower(shell)))) {
            console.out().print(new String(script.readAllBytes(), UTF_8));
            console.out().flush();
        }
        return Status.YES;
    }

    /** The lines that answer a request. The last of the words is the one being typed. */
    static List<String> answer(CommandLine root, String defaultCommand, List<String> words) {
        String current = words.isEmpty() ? "" : words.get(words.size() - 1);
        List<String> before = words.subList(0, Math.max(0, words.size() - 1));
        int named = Main.commandIndex(before, root);
        CommandSpec command = requireNonNull(root.getSubcommands().get(named < 0 ? defaultCommand : before.get(named)))
                .getCommandSpec();
        int equals = current.startsWith("--") ? current.indexOf('=') : -1;
        OptionSpec option = command.optionsMap()
                .get(equals > 0 ? current.substring(0, equals) : before.isEmpty() ? "" : before.get(before.size() - 1));
        if (option != null && option.arity().min() > 0) {
            return option.paramLabel().equals("FILE")
                    ? List.of(FILES)
                    : matching(values(option, before), current.substring(equals + 1));
        }
        if (current.startsWith("-")) {
            return matching(command.optionsMap().keySet().stream().filter(name -> name.startsWith("--")), current);
        }
        if (named < 0) {
            return matching(root.getSubcommands().keySet().stream(), current);
        }
        return matching(
                switch (command.name()) {
                    case "explain" -> Stream.of(Lookup.Prefix.values()).map(kind -> kind.singular() + "/");
                    case "completion" -> Stream.of(Shell.values()).map(Completion::lower);
                    default -> Stream.empty();
                },
                current);
    }

    private static Stream<String> values(OptionSpec option, List<String> before) {
        if (option.type().isEnum()) {
            return Stream.of(option.type().getEnumConstants()).map(Completion::lower);
        }
        if (!option.longestName().equals("--context")) {
            return Stream.empty();
        }
        Path kubeconfig = null;
        for (int i = 0; i < before.size(); i++) {
            if (before.get(i).startsWith("--kubeconfig=")
                    || (i > 0 && before.get(i - 1).equals("--kubeconfig"))) {
                // The shell passes the words as they were typed.
                kubeconfig = Path.of(before.get(i)
                        .replaceFirst("^--kubeconfig=", "")
                        .replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home"))));
            }
        }
        try {
            return new ClusterConfig(kubeconfig, null).contexts().stream();
        } catch (BadInputException e) {
            return Stream.empty();
        }
    }

    /** A shell inserts a candidate as it is, so one that it would read as more than a word is left out. */
    private static List<String> matching(Stream<String> candidates, String start) {
        List<String> found = candidates
                .filter(one -> one.startsWith(start) && one.matches("[-\\w./:@+,]+"))
                .sorted()
                .toList();
        boolean unfinished = !found.isEmpty() && found.stream().allMatch(one -> one.endsWith("/"));
        return Stream.concat(found.stream(), Stream.of(unfinished ? NO_FILES_OR_SPACE : NO_FILES))
                .toList();
    }

    private static String lower(Object constant) {
        return constant.toString().toLowerCase(Locale.ROOT);
    }
}
