package kraftlet.exporter.questions;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;

/**
 * An instance of a known runtime and size.
 *
 * @param size with no name if the user gave cpu and memory
 */
record SizedInstance(RuntimeRoom room, RuntimeSpec.Size size) {
    private static final int LONGEST_ECHO = 64;

    static SizedInstance of(InstanceShape shape, List<RuntimeRoom> rooms) {
        boolean byAmounts = !shape.cpu().isEmpty() || !shape.memory().isEmpty();
        if (shape.size().isEmpty() != byAmounts) {
            throw new BadInputException(
                    byAmounts ? "give a size, or cpu and memory, but not both" : "give a size, or cpu and memory");
        }
        RuntimeRoom room = room(shape, rooms);
        List<String> sizes =
                room.runtime().sizes().stream().map(RuntimeSpec.Size::name).toList();
        RuntimeSpec.Size size = byAmounts
                ? new RuntimeSpec.Size("", amount(Resources.CPU, shape.cpu()), amount(Resources.MEMORY, shape.memory()))
                : room.runtime().size(shape.size()).orElse(null);
        if (size == null) {
            throw new BadInputException("runtime " + room.runtime().name() + " has no size " + echo(shape.size())
                    + (sizes.isEmpty()
                            ? "; none is configured, so give cpu and memory"
                            : "; its sizes are " + String.join(", ", sizes)));
        }
        return new SizedInstance(room, size);
    }

    /** A Workload that names no class gets the runtime that claims those. */
    static SizedInstance of(Manifest.InstanceTemplate workload, List<RuntimeRoom> rooms) {
        String runtime = rooms.stream()
                .map(RuntimeRoom::runtime)
                .filter(one -> one.instanceClasses().contains(workload.runtimeClass()))
                .map(RuntimeSpec::name)
                .findFirst()
                .orElse(workload.runtimeClass());
        return of(new InstanceShape(runtime, workload.size(), "", ""), rooms);
    }

    boolean isSizeOf(Instance instance) {
        return room.runtime().size(instance.spec().instanceType()).orElse(size).equals(size);
    }

    String subject() {
        return room.runtime().name() + " instance of "
                + (size.name().isEmpty()
                        ? Quantity.format(Resources.CPU, size.cpu()) + " cpu and "
                                + Quantity.format(Resources.MEMORY, size.memory()) + " memory"
                        : "size " + size.name());
    }

    /** What the user typed, fit for a message of one line. */
    static String echo(String typed) {
        return "'" + Text.clip(typed.replaceAll("\\p{Cntrl}", " "), LONGEST_ECHO) + "'";
    }

    private static RuntimeRoom room(InstanceShape shape, List<RuntimeRoom> rooms) {
        List<RuntimeSpec> runtimes = rooms.stream().map(RuntimeRoom::runtime).toList();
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
                            + "; the runtimes are "
                            + runtimes.stream().map(RuntimeSpec::name).collect(Collectors.joining(", ")));
        }
        return rooms.get(runtimes.indexOf(meant.get(0)));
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
}
