package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import kraftlet.exporter.testkit.ControlPlane;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Random changes during random faults. After each round the report must be that of a fresh exporter. */
class ChaosIT {
    private static final long SEED = Long.getLong("chaos.seed", 1);
    private static final int ROUNDS = Integer.getInteger("chaos.rounds", 7);
    private static final int CHANGES_A_ROUND = 24;
    private static final List<String> RESOURCES = List.of("nodes", "namespaces", "instances", "persistentvolumeclaims");

    private final Random random = new Random(SEED);

    @AutoClose
    private final ControlPlane plane = ControlPlane.start();

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(plane);

    @Test
    void agreesWithAFreshListAfterEveryRound() {
        plane.installInstanceCrd();
        Churn churn = new Churn(plane.api(), random);
        Path kubeconfig = plane.kubeconfig(proxy.url(), "token: " + ControlPlane.ADMIN_TOKEN);
        List<String> causes = new ArrayList<>();
        try (Observed observed = new Observed(plane, "", kubeconfig, Observed.QUICK)) {
            observed.awaitReady();
            for (int round = 0; round < ROUNDS; round++) {
                for (int change = 0; change < CHANGES_A_ROUND; change++) {
                    if (change % 8 == 0) {
                        strike();
                    }
                    churn.change();
                }
                proxy.heal();
                // A watch that was told to cut its stream would still do so.
                proxy.endWatches(call -> true);
                observed.assertRecovers();
                causes.addAll(observed.report().findValuesAsString("cause"));
            }
        }
        assertThat(causes.stream().distinct()).as("the causes compared").hasSizeGreaterThan(3);
    }

    /** Starts a fault, and returns once the exporter has met it. */
    private void strike() {
        List<String> victims = new ArrayList<>(
                RESOURCES.stream().filter(resource -> random.nextBoolean()).toList());
        if (victims.isEmpty() || random.nextInt(4) > 0) {
            victims.add("pods");
        }
        int status = List.of(403, 500, 503, 504).get(random.nextInt(4));
        boolean cleanly = random.nextBoolean();
        List<Consumer<Call>> faults = List.of(
                call -> call.refuse(status),
                call -> call.refuse(429, "Retry-After", "1"),
                call -> call.withToken("expired").forward(),
                // Every object has a dash, in its uid.
                call -> call.cuttingAt("-", cleanly).forward(),
                Call::hangUp,
                ChaosIT::expireWatch,
                ChaosIT::expireList);
        Consumer<Call> fault = faults.get(random.nextInt(faults.size()));
        Predicate<Call> struck = call -> victims.contains(call.resource());
        int before = proxy.calls(struck).size();
        proxy.inject(struck, fault);
        proxy.await(before + 1, struck);
    }

    /** The real server has long forgotten this version. */
    private static void expireWatch(Call call) {
        (call.isWatch() ? call.withParam("resourceVersion", "1") : call).forward();
    }

    private static void expireList(Call call) {
        if (call.isLaterPage()) {
            call.refuse(410);
        } else {
            expireWatch(call.isList() ? call.withParam("limit", "2") : call);
        }
    }
}
