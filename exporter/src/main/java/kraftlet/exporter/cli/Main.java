package kraftlet.exporter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;

/** The entry point. Whatever goes wrong with the input ends in one line and exit status 2. */
@Command(
        name = Main.NAME,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        description =
                "Reports a cluster's kraftlet nodes, and every instance or pod that is stuck, with its root cause.",
        footer = "%nWith no command, serve runs.%n")
public final class Main {
    static final String NAME = "kraftlet-exporter";
    static final int ERROR = 2;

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
                Runtime.getRuntime().halt(ERROR);
            }
        });
        System.exit(run(args, new Console(System.in, System.out, System.err)));
    }

    static int run(String[] args, Console console) {
        CommandLine commands = new CommandLine(new Main())
                .addSubcommand(new Serve(console))
                .addSubcommand(new Explain(console))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(36)
                .setOut(console.out())
                .setErr(console.err())
                .setParameterExceptionHandler((e, unused) -> fail(console, e.getMessage() + " (see --help)"))
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    if (e instanceof BadInputException) {
                        return fail(console, String.valueOf(e.getMessage()));
                    }
                    LoggerFactory.getLogger(Main.class).error("Internal error", e);
                    return ERROR;
                });
        if (args.length == 1 && Set.of("--help", "-h", "help").contains(args[0])) {
            commands.usage(console.out());
            commands.getSubcommands().values().forEach(command -> command.usage(console.out()));
            return 0;
        }
        return commands.execute(commandFirst(args, commands));
    }

    /** Lets the command stand anywhere among the options, or be left out. */
    private static String[] commandFirst(String[] args, CommandLine commands) {
        List<String> ordered = new ArrayList<>(List.of(args));
        String command = "serve";
        for (int i = 0; i < args.length; i++) {
            if (commands.getSubcommands().containsKey(args[i]) && (i == 0 || !takesValue(args[i - 1], commands))) {
                command = ordered.remove(i);
                break;
            }
        }
        ordered.add(0, command);
        return ordered.toArray(String[]::new);
    }

    private static boolean takesValue(String argument, CommandLine commands) {
        return commands.getSubcommands().values().stream().anyMatch(command -> {
            OptionSpec option = command.getCommandSpec().optionsMap().get(argument);
            return option != null && option.arity().min() > 0;
        });
    }

    private static int fail(Console console, String message) {
        console.err().println(NAME + ": " + Text.printable(message));
        return ERROR;
    }
}
