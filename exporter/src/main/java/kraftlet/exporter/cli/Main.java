package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Whatever goes wrong with the input ends in one line and exit status 2. */
@Command(
        name = Main.NAME,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        scope = CommandLine.ScopeType.INHERIT,
        description =
                "Reports a cluster's kraftlet nodes, and every instance or pod that is stuck, with its root cause.",
        footer = "%nWith no command, serve runs; under kubectl, explain. COMMAND --help lists a command's options.%n")
public final class Main {
    static final String NAME = "kraftlet-exporter";

    /** Set by the script that kubectl runs as a plugin. */
    private static final String PLUGIN = "KRAFTLET_EXPORTER_PLUGIN";

    private record Subcommand(String name, Function<Console, Object> create) {}

    private static final List<Subcommand> COMMANDS = List.of(
            new Subcommand("serve", Serve::new),
            new Subcommand("explain", Explain::new),
            new Subcommand("fit", Fit::new),
            new Subcommand("drain-check", DrainCheck::new),
            new Subcommand("fleet", Fleet::new),
            new Subcommand("history", HistoryCommand::new),
            new Subcommand("completion", Completion::new));

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {NAME + " " + Build.VERSION};
        }
    }

    private Main() {}

    public static void main(String[] args) {
        // A thread that dies unseen would leave the exporter up and blind.
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            try {
                LoggerFactory.getLogger(Main.class).error("Stopping: thread {} failed", thread.getName(), error);
            } finally {
                Runtime.getRuntime().halt(Status.ERROR);
            }
        });
        System.exit(run(args, Console.system()));
    }

    static int run(String[] args, Console console) {
        boolean plugin = !console.variable(PLUGIN).isEmpty();
        String defaultCommand = plugin ? "explain" : "serve";
        List<String> words = new ArrayList<>(List.of(args));
        // Picocli reads a command's options by reflection, which would slow every start for commands that are not run.
        boolean needsAll = Stream.of(Completion.REQUEST, "help", "--help", "-h").anyMatch(words::contains);
        CommandLine commands = commands(
                        console, name -> needsAll || name.equals(defaultCommand) || words.contains(name))
                .setCommandName(plugin ? "kubectl kraftlet" : NAME);
        if (!words.isEmpty() && words.get(0).equals(Completion.REQUEST)) {
            Completion.answer(commands, defaultCommand, words.subList(1, words.size()))
                    .forEach(console.out()::println);
            return Status.YES;
        }
        if (!words.isEmpty() && words.get(0).equals("help")) {
            words.set(0, "--help");
        }
        if (words.size() == 1 && Set.of("--help", "-h").contains(words.get(0))) {
            commands.usage(console.out());
            Stream.of(defaultCommand, "explain")
                    .distinct()
                    .forEach(name ->
                            requireNonNull(commands.getSubcommands().get(name)).usage(console.out()));
            return Status.YES;
        }
        // The command may stand anywhere among the options, or be left out.
        int index = commandIndex(words, commands);
        words.add(0, index < 0 ? defaultCommand : words.remove(index));
        return commands.execute(words.toArray(String[]::new));
    }

    static CommandLine commands(Console console, Predicate<String> wanted) {
        CommandLine root = new CommandLine(new Main());
        COMMANDS.stream()
                .filter(command -> wanted.test(command.name))
                .forEach(command -> root.addSubcommand(command.name, command.create.apply(console)));
        return root.setColorScheme(Help.defaultColorScheme(console.colour() ? Help.Ansi.ON : Help.Ansi.OFF))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(36)
                .setOut(console.out())
                .setErr(console.err())
                .setParameterExceptionHandler((e, unused) -> fail(console, describe(e) + " (see --help)"))
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    if (e instanceof BadInputException) {
                        return fail(console, String.valueOf(e.getMessage()));
                    }
                    LoggerFactory.getLogger(Main.class).error("Internal error", e);
                    return Status.ERROR;
                });
    }

    /** Which of the words is a command's name, or -1. */
    static int commandIndex(List<String> words, CommandLine commands) {
        for (int i = 0; i < words.size(); i++) {
            if (commands.getSubcommands().containsKey(words.get(i))
                    && (i == 0 || !takesValue(words.get(i - 1), commands))) {
                return i;
            }
        }
        return -1;
    }

    private static boolean takesValue(String argument, CommandLine commands) {
        return commands.getSubcommands().values().stream().anyMatch(command -> {
            OptionSpec option = command.getCommandSpec().optionsMap().get(argument);
            return option != null && option.arity().min() > 0;
        });
    }

    private static String describe(ParameterException e) {
        if (!(e instanceof UnmatchedArgumentException unmatched)
                || unmatched.isUnknownOption()
                || unmatched.getUnmatched().isEmpty()) {
            return String.valueOf(e.getMessage());
        }
        // Without a command serve runs, and it takes no arguments: such a word is most likely a misspelt command.
        CommandLine command = e.getCommandLine();
        String word = "'" + unmatched.getUnmatched().get(0) + "'";
        return command.getCommandName().equals("serve")
                ? word + " is not a command; they are "
                        + COMMANDS.stream().map(Subcommand::name).collect(joining(", "))
                : command.getCommandName() + " does not expect " + word;
    }

    private static int fail(Console console, String message) {
        console.err().println(NAME + ": " + Text.printable(message));
        return Status.ERROR;
    }
}
