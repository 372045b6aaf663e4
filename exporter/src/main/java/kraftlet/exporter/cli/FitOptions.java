package kraftlet.exporter.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.app.query.FitRequest;
import kraftlet.exporter.cli.input.InputFile;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.questions.FitAnswer;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.questions.Scenario;
import kraftlet.exporter.source.dump.TextFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what should fit. */
final class FitOptions {
    @Option(
            names = {"-f", "--filename"},
            paramLabel = "FILE",
            description = "A manifest with pods or workloads, or - for standard input.")
    private List<String> manifests = new ArrayList<>();

    @Option(names = "--size", paramLabel = "SIZE", description = "An instance of this size, such as d1-standard-2.")
    private String size = "";

    @Option(names = "--cpu", paramLabel = "QUANTITY", description = "An instance with this much cpu, such as 500m.")
    private String cpu = "";

    @Option(names = "--memory", paramLabel = "QUANTITY", description = "And this much memory, such as 2Gi.")
    private String memory = "";

    @Option(names = "--runtime", paramLabel = "NAME", description = "The instance's runtime, if there are several.")
    private String runtime = "";

    @Option(
            names = "--replicas",
            paramLabel = "N",
            description = "How many must fit (default: the workload's own number, or 1).")
    private @Nullable Integer replicas;

    @Option(
            names = "--add-node",
            paramLabel = "N",
            description = "Ask about a cluster with N more nodes like the best suitable one.")
    private int addNodes;

    @Option(
            names = "--without-node",
            paramLabel = "NAME",
            description = "Ask about a cluster that has lost this node. A host includes its kraftlet.")
    private List<String> withoutNodes = new ArrayList<>();

    boolean isGiven() {
        return !manifests.isEmpty() || replicas != null || addNodes != 0 || !withoutNodes.isEmpty() || hasShape();
    }

    private boolean hasShape() {
        return !(runtime + size + cpu + memory).isEmpty();
    }

    /** Checks all that needs no cluster, so that a typo is told at once and not after a long list. */
    FitRequest question(Console console, boolean standardInputIsTaken) {
        return question(console, standardInputIsTaken, "");
    }

    /** With the namespace of a manifest's objects that name none; empty for each context's own. */
    FitRequest question(Console console, boolean standardInputIsTaken, String namespace) {
        if (replicas != null && (replicas < 1 || replicas > FitAnswer.MOST_COPIES)) {
            throw new BadInputException("--replicas must be from 1 to " + FitAnswer.MOST_COPIES);
        }
        if (addNodes < 0 || addNodes > Scenario.MOST_NODES) {
            throw new BadInputException("--add-node must be from 0 to " + Scenario.MOST_NODES);
        }
        if (withoutNodes.contains("")) {
            throw new BadInputException("--without-node needs the name of a node");
        }
        Scenario scenario = new Scenario(replicas, addNodes, List.copyOf(withoutNodes));
        if (manifests.isEmpty() ? (size + cpu + memory).isEmpty() : hasShape()) {
            throw new BadInputException("give one of: -f MANIFEST, --size, or --cpu and --memory (see --help)");
        }
        if (manifests.isEmpty()) {
            checkQuantity("--cpu", cpu);
            checkQuantity("--memory", memory);
            long bytes = memory.isEmpty() ? 0 : Quantity.amount(Resources.MEMORY, Quantity.parse(memory));
            if (bytes > 0 && bytes < 1 << 20) {
                console.warn("--memory " + memory + " is only " + Text.count(bytes, "byte")
                        + "; megabytes are Mi, and gigabytes Gi");
            }
            return new FitRequest.OfInstance(new InstanceShape(runtime, size, cpu, memory), scenario);
        }
        if (manifests.size() > 1) {
            throw new BadInputException("give one -f; join several manifests with --- between them");
        }
        String manifest = manifests.get(0);
        FitRequest.OfManifest request = manifest.equals(DumpFiles.STANDARD_INPUT)
                ? new FitRequest.OfManifest(
                        standardInput(console, standardInputIsTaken), "standard input", namespace, scenario)
                : new FitRequest.OfManifest(InputFile.bytes(Path.of(manifest)), manifest, namespace, scenario);
        request.read("default");
        return request;
    }

    private static byte[] standardInput(Console console, boolean standardInputIsTaken) {
        if (standardInputIsTaken) {
            throw new BadInputException("standard input can be the manifest or the dump, but not both");
        }
        try {
            return console.in().readAllBytes();
        } catch (IOException e) {
            throw new BadInputException("cannot read standard input: " + TextFile.problem(e), e);
        }
    }

    private static void checkQuantity(String option, String text) {
        try {
            if (!text.isEmpty() && Quantity.parse(text).signum() < 0) {
                throw new BadInputException("must not be negative");
            }
        } catch (BadInputException e) {
            throw new BadInputException(option + ": " + e.getMessage(), e);
        }
    }
}
