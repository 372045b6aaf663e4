package kraftlet.exporter.questions;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Text;

/**
 * An instance of a known runtime and size.
 *
 * @param size with no name if the user gave cpu and memory
 */
record SizedInstance(RuntimeSpec runtime, RuntimeSpec.Size size) {
    private static final int LONGEST_ECHO = 64;

    static SizedInstance of(InstanceShape shape, List<RuntimeSpec> runtimes) {
        boolean byAmounts = !shape.cpu().isEmpty() || !shape.memory().isEmpty();
        if (shape.size().isEmpty() != byAmounts) {
            throw new BadInputException(
                    byAmounts ? "give a size, or cpu and memory, but not both" : "give a size, or cpu and memory");
        }
        RuntimeSpec runtime = runtime(shape, runtimes);
        if (byAmounts) {
            return new SizedInstance(
                    runtime,
                    new RuntimeSpec.Size(
                            "", amount(Resources.CPU, shape.cpu()), amount(Resources.MEMORY, shape.memory())));
        }
        return new SizedInstance(
                runtime,
                runtime.size(shape.size())
                        .orElseThrow(() -> new BadInputException("runtime " + runtime.name() + " has no size "
                                + echo(shape.size())
                                + (runtime.sizes().isEmpty()
                                        ? "; none is configured, so give cpu and memory"
                                        : "; its sizes are " + names(runtime.sizes(), RuntimeSpec.Size::name)))));
    }

    /** A Workload that names no class gets the runtime that claims those. */
    static SizedInstance of(Manifest.InstanceTemplate workload, List<RuntimeSpec> runtimes) {
        String runtime = runtimes.stream()
                .filter(one -> one.instanceClasses().contains(workload.runtimeClass()))
                .map(RuntimeSpec::name)
                .findFirst()
                .orElse(workload.runtimeClass());
        return of(new InstanceShape(runtime, workload.size(), "", ""), runtimes);
    }

    String subject() {
        return runtime.name() + " instance of "
                + (size.name().isEmpty()
                        ? Quantity.format(Resources.CPU, size.cpu()) + " cpu and "
                                + Quantity.format(Resources.MEMORY, size.memory()) + " memory"
                        : "size " + size.name());
    }

    /** What the user typed, fit for a message of one line. */
    static String echo(String typed) {
        return "'" + Text.clip(typed.replaceAll("\\p{Cntrl}", " "), LONGEST_ECHO) + "'";
    }

    private static RuntimeSpec runtime(InstanceShape shape, List<RuntimeSpec> runtimes) {
        // The platform knows a runtime by its class, such as unikernel.
        boolean named = runtimes.stream().anyMatch(runtime -> runtime.name().equals(shape.runtime()));
        List<RuntimeSpec> meant = runtimes.stream()
                .filter(runtime -> shape.runtime().isEmpty()
                        ? runtimes.size() == 1 || runtime.size(shape.size()).isPresent()
                        : named
                                ? runtime.name().equals(shape.runtime())
                                : runtime.instanceClasses().contains(shape.runtime()))
                .toList();
        if (meant.size() != 1) {
            throw new BadInputException(
                    (shape.runtime().isEmpty() ? "name a runtime" : "there is no runtime " + echo(shape.runtime()))
                            + "; the runtimes are " + names(runtimes, RuntimeSpec::name));
        }
        return meant.get(0);
    }

    private static long amount(String resource, String text) {
        if (text.isEmpty()) {
            return 0;
        }
        BigDecimal quantity;
        try {
            quantity = Quantity.parse(text);
        } catch (BadInputException e) {
            throw new BadInputException(resource + ": " + echo(text) + " is not a quantity, such as 500m or 2Gi", e);
        }
        if (quantity.signum() < 0) {
            throw new BadInputException(resource + ": " + echo(text) + " is negative");
        }
        return Quantity.amount(resource, quantity);
    }

    private static <T> String names(List<T> items, Function<T, String> name) {
        return items.stream().map(name).collect(Collectors.joining(", "));
    }
}
