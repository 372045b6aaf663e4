package kraftlet.exporter.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.PodStatus;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import org.junit.jupiter.api.Test;

/** Caches and forks are only shortcuts: each answer must be the one that a fresh index of the same cluster gives. */
class CacheAgreementTest {
    private static final int SEEDS = Integer.getInteger("caches.seeds", 25);

    private final Set<Check> blamed = EnumSet.noneOf(Check.class);

    @Test
    void aNarrowingThatHasSeenOtherPodsAnswersAsAFreshOneDoes() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Snapshot snapshot = Dumps.snapshot(new RandomCluster(seed).items.toArray());
            ClusterIndex index = new ClusterIndex(snapshot);
            Narrowing cached = new Narrowing(index);
            for (Pod pod : pending(snapshot)) {
                assertAgrees(seed, pod, index, cached.attempt(pod), snapshot);
            }
        }
        assertThat(blamed).containsAll(EnumSet.complementOf(EnumSet.of(Check.DEVICES, Check.FREE_DEVICES)));
    }

    @Test
    void aForkAnswersAsTheClusterThatItsChangesWouldMake() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Snapshot original = Dumps.snapshot(new RandomCluster(seed).items.toArray());
            ClusterIndex index = new ClusterIndex(original);
            Fork fork = new Fork(index);
            Narrowing narrowing = new Narrowing(fork);
            List<Pod> pending = pending(original);
            List<Attempt> attempts = pending.stream().map(narrowing::attempt).toList();
            List<Node> nodes = new ArrayList<>(original.inventory().nodes());
            List<Pod> pods = new ArrayList<>(original.inventory().pods());
            for (int change = 0; change < 8; change++) {
                change(fork, nodes, pods, random);
                Snapshot changed = with(original, nodes, pods);
                for (int i = 0; i < pending.size(); i++) {
                    // Some are asked only now and then, and so have several changes to catch up with.
                    if (random.nextInt(3) > 0) {
                        assertAgrees(seed, pending.get(i), fork, attempts.get(i), changed);
                    }
                }
            }
            Fork second = new Fork(fork);
            for (Pod pod : pending) {
                assertAgrees(seed, pod, second, new Narrowing(second).attempt(pod), with(original, nodes, pods));
                assertAgrees(seed, pod, index, new Narrowing(index).attempt(pod), original);
            }
        }
    }

    @Test
    void anAnswerThatIsCarriedToTheNextDiagnosisIsStillRight() {
        int carried = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Snapshot snapshot = Dumps.snapshot(new RandomCluster(seed).items.toArray());
            Answers.Past past = Answers.Past.NONE;
            Set<Fit> earlier = Collections.newSetFromMap(new IdentityHashMap<>());
            for (int change = 0; change < 16; change++) {
                Answers answers = new Answers(new ClusterIndex(snapshot), past);
                Narrowing fresh = new Narrowing(new ClusterIndex(snapshot));
                List<Fit> fits = new ArrayList<>();
                for (Pod pod : pending(snapshot)) {
                    Fit fit = answers.of(pod);
                    assertThat(describe(fit, pod))
                            .as("seed %d, pod %s", seed, pod.name())
                            .isEqualTo(describe(fresh.of(pod), pod));
                    carried += earlier.contains(fit) ? 1 : 0;
                    fits.add(fit);
                    List<Pod> kin = snapshot.inventory().pods().stream()
                            .filter(other -> other.isBound()
                                    && !other.isFinished()
                                    && other.labels().equals(pod.labels()))
                            .toList();
                    if (!kin.isEmpty()) {
                        Fork fork = new Fork(new ClusterIndex(snapshot));
                        fork.remove(kin);
                        assertThat(answers.fittingWithout(kin, pod).bits())
                                .as("seed %d, pod %s without its kin", seed, pod.name())
                                .isEqualTo(
                                        new Narrowing(fork).of(pod) instanceof Fit.Fits fitting
                                                ? fitting.nodes().bits()
                                                : new BitSet());
                    }
                }
                earlier.addAll(fits);
                past = answers.past();
                List<Node> nodes = new ArrayList<>(snapshot.inventory().nodes());
                List<Pod> pods = new ArrayList<>(snapshot.inventory().pods());
                if (nodes.isEmpty() || random.nextBoolean()) {
                    snapshot = withoutOneObject(snapshot, random);
                } else {
                    change(new Fork(new ClusterIndex(snapshot)), nodes, pods, random);
                    snapshot = with(snapshot, nodes, pods);
                }
            }
        }
        assertThat(carried).isPositive();
    }

    @Test
    void aNewlyPlacedPodRedoesOnlyTheAnswersThatReadLoad() {
        Snapshot after = Dumps.snapshot(
                Dumps.node("a"),
                Dumps.rejected("huge").requests("cpu: 9"),
                Dumps.rejected("small").requests("cpu: 1"),
                Dumps.running("new", "a").requests("cpu: 4"));
        List<Pod> pods =
                pending(after).stream().sorted(Comparator.comparing(Pod::key)).toList();
        Answers first =
                new Answers(new ClusterIndex(with(after, after.inventory().nodes(), pods)), Answers.Past.NONE);
        List<Fit> before = pods.stream().map(first::of).toList();

        Answers second = new Answers(new ClusterIndex(after), first.past());

        assertThat(second.of(pods.get(0))).isSameAs(before.get(0));
        assertThat(before.get(1)).isInstanceOf(Fit.Fits.class);
        assertThat(second.of(pods.get(1))).isInstanceOf(Fit.Blocked.class);
    }

    @Test
    void aWantOfRoomIsRedoneOnlyWhenTheRoomOnItsOwnNodesChanges() {
        Snapshot all = Dumps.snapshot(
                Dumps.node("a").labels("pool: own"),
                Dumps.node("b"),
                Dumps.rejected("waiting").spec("nodeSelector: {pool: own}").requests("cpu: 1"),
                Dumps.running("on-a", "a").requests("cpu: 4"),
                Dumps.running("on-b", "b").requests("cpu: 4"));
        Pod waiting = pending(all).get(0);
        Answers first = new Answers(new ClusterIndex(all), Answers.Past.NONE);
        Fit before = first.of(waiting);
        Answers.Past past = first.past();
        Function<String, Fit> withoutPodOn = node -> new Answers(
                        new ClusterIndex(with(
                                all,
                                all.inventory().nodes(),
                                all.inventory().pods().stream()
                                        .filter(pod -> !pod.nodeName().equals(node))
                                        .toList())),
                        past)
                .of(waiting);

        assertThat(((Culprit.NoRoom) ((Fit.Blocked) before).culprit())
                        .shortage()
                        .nodes())
                .as("a kept answer holds on to no pod")
                .allMatch(node -> node.pods().isEmpty());
        assertThat(withoutPodOn.apply("b")).isSameAs(before).isInstanceOf(Fit.Blocked.class);
        assertThat(withoutPodOn.apply("a")).isInstanceOf(Fit.Fits.class);
    }

    private static Snapshot withoutOneObject(Snapshot snapshot, Random random) {
        Inventory old = snapshot.inventory();
        List<? extends ClusterObject> kind = old.all(List.of(
                        ApiResource.PODS,
                        ApiResource.PODS,
                        ApiResource.PODS,
                        ApiResource.NODES,
                        ApiResource.NAMESPACES,
                        ApiResource.CLAIMS,
                        ApiResource.VOLUMES,
                        ApiResource.CSI_NODES)
                .get(random.nextInt(8)));
        if (kind.isEmpty()) {
            return snapshot;
        }
        ClusterObject gone = kind.get(random.nextInt(kind.size()));
        Map<ApiResource, List<ClusterObject>> supplementary = new HashMap<>(old.supplementary());
        supplementary.replaceAll((resource, objects) -> without(objects, gone));
        return new Snapshot(
                new Inventory(
                        without(old.nodes(), gone),
                        without(old.pods(), gone),
                        without(old.namespaces(), gone),
                        old.instances(),
                        without(old.claims(), gone),
                        without(old.volumes(), gone),
                        old.storageClasses(),
                        old.unreadable(),
                        old.firstMissed(),
                        supplementary),
                snapshot.sources(),
                snapshot.coverage());
    }

    private static <T> List<T> without(List<T> objects, ClusterObject gone) {
        return objects.stream().filter(object -> !object.equals(gone)).toList();
    }

    /** Makes one change to the fork, and the same to the lists. */
    private static void change(Fork fork, List<Node> nodes, List<Pod> pods, Random random) {
        Node node = nodes.get(random.nextInt(nodes.size()));
        NodeInfo info = Objects.requireNonNull(fork.node(node.name()));
        Pod pod = pods.get(random.nextInt(pods.size()));
        int kind = random.nextInt(10);
        if (kind == 0 && nodes.size() > 1) {
            fork.removeNode(info);
            nodes.remove(node);
        } else if (kind == 1) {
            fork.cordon(info);
            List<Taint> taints = Stream.concat(node.taints().stream(), Stream.of(Taint.CORDON))
                    .distinct()
                    .toList();
            nodes.set(
                    nodes.indexOf(node),
                    new Node(
                            node.key(),
                            node.labels(),
                            taints,
                            true,
                            node.allocatable(),
                            true,
                            node.readyChanged(),
                            Uid.NONE,
                            null,
                            null,
                            List.of(),
                            Map.of(),
                            List.of(),
                            Node.Trace.NONE));
        } else if (pod.isBound()) {
            fork.remove(pod);
            pods.remove(pod);
        } else {
            Pod copy = new Pod(
                    new Key(pod.namespace(), "copy-" + random.nextInt()),
                    Uid.NONE,
                    pod.labels(),
                    Pod.Lineage.NONE,
                    null,
                    null,
                    node.name(),
                    pod.constraints(),
                    List.of(),
                    List.of(),
                    PodSpec.DEFAULT,
                    PodStatus.Full.NONE,
                    "");
            fork.assume(copy, info);
            pods.add(copy);
        }
    }

    private void assertAgrees(int seed, Pod pod, ClusterIndex index, Attempt attempt, Snapshot truth) {
        ClusterIndex fresh = new ClusterIndex(truth);
        Fit expected = new Narrowing(fresh).of(pod);
        assertThat(describe(attempt.fit(), pod))
                .as("seed %d, pod %s", seed, pod.name())
                .isEqualTo(describe(expected, pod));
        List<String> fitting = expected instanceof Fit.Fits fits ? names(fits.nodes()) : List.of();
        assertThat(names(index.nodes().where(attempt::allows)))
                .as("seed %d, pod %s", seed, pod.name())
                .isEqualTo(fitting);
        for (NodeInfo node : index.nodes()) {
            assertThat(attempt.on(node) instanceof Fit.Blocked blocked ? blocked.check() : null)
                    .isEqualTo(attempt.failedCheck(node));
        }
        if (expected instanceof Fit.Blocked blocked) {
            blamed.add(blocked.check());
        }
    }

    /** The near miss is left out: it is a hint about the snapshot's labels, which a fork does not change. */
    private static List<Object> describe(Fit fit, Pod pod) {
        boolean unmatched = fit instanceof Fit.Blocked blocked && blocked.check() == Check.NODE_SELECTOR;
        Words words = FitWording.words(fit, pod);
        return List.of(fit.steps(), unmatched ? words.detail() : words);
    }

    private static List<String> names(NodeSet nodes) {
        return nodes.stream().map(NodeInfo::name).toList();
    }

    private static List<Pod> pending(Snapshot snapshot) {
        return snapshot.inventory().pods().stream()
                .filter(pod -> !pod.isBound())
                .toList();
    }

    private static Snapshot with(Snapshot snapshot, List<Node> nodes, List<Pod> pods) {
        Inventory old = snapshot.inventory();
        return new Snapshot(
                new Inventory(
                        nodes,
                        pods,
                        old.namespaces(),
                        old.instances(),
                        old.claims(),
                        old.volumes(),
                        old.storageClasses(),
                        old.unreadable(),
                        old.firstMissed(),
                        old.supplementary()),
                snapshot.sources(),
                snapshot.coverage());
    }
}
