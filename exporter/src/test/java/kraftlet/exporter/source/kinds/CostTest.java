package kraftlet.exporter.source.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.source.decode.Pool;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** No object may cost much more than its size. The cost is counted in bytes allocated, which no other load changes. */
class CostTest {
    private static final int BYTES_PER_BYTE = 400;
    private static final String REQUIRED = "'requiredDuringSchedulingIgnoredDuringExecution'";

    /** A pod in which every list and map that a tenant controls is either short or long. */
    private record Generator(Random random, int longest) {
        String many(IntFunction<String> element) {
            int count = random.nextInt(3) == 0 ? longest : 1;
            return IntStream.range(0, count).mapToObj(element).collect(Collectors.joining(","));
        }

        /** One large element, and perhaps many small ones after it. */
        String largeThenMany(String large, IntFunction<String> small) {
            return large + "," + many(small);
        }

        String labels() {
            return "{" + many(i -> "'k" + i + "':'v'") + "}";
        }

        String keys() {
            return "[" + many(i -> "'k" + i + "'") + "]";
        }

        String amounts() {
            return "{" + many(i -> "'a.io/r" + i + "':'1'") + "}";
        }

        String expressions() {
            return "'matchExpressions':[" + many(i -> "{'key':'e" + i + "','operator':'Exists'}") + "]";
        }

        String terms(String field) {
            return largeThenMany(
                    "{'labelSelector':{" + expressions() + "},'" + field + "':" + keys() + ",'topologyKey':'z'}",
                    i -> "{'labelSelector':{},'" + field + "':['k0'],'topologyKey':'z" + i + "'}");
        }

        String statuses(String prefix) {
            return many(i -> "{'name':'" + prefix + i + "','resources':{},'state':{'waiting':{'reason':'r'}}}");
        }

        String pod() {
            return ("{'metadata':{'name':'p','labels':" + labels() + "},'spec':{'nodeSelector':" + labels()
                            + ",'affinity':{'nodeAffinity':{" + REQUIRED + ":{'nodeSelectorTerms':["
                            + largeThenMany(
                                    "{" + expressions() + "}",
                                    i -> "{'matchExpressions':[{'key':'t" + i + "','operator':'Exists'}]}")
                            + "]}},'podAffinity':{" + REQUIRED + ":[" + terms("matchLabelKeys")
                            + "]},'podAntiAffinity':{" + REQUIRED + ":[" + terms("mismatchLabelKeys")
                            + "]}},'topologySpreadConstraints':[" + terms("matchLabelKeys")
                            + "],'initContainers':["
                            + largeThenMany(
                                    "{'name':'s','restartPolicy':'Always','resources':{'limits':" + amounts() + "}}",
                                    i -> "{'name':'i" + i + "','image':'i'}")
                            + "],'containers':["
                            + largeThenMany(
                                    "{'name':'c','resources':{'limits':" + amounts() + "}}",
                                    i -> "{'name':'c" + i + "','ports':[{'hostPort':" + (i + 1) + "}]}")
                            + "],'volumes':[" + many(i -> "{'name':'v" + i + "','ephemeral':{}}")
                            + "],'resourceClaims':["
                            + many(i -> "{'name':'d" + i + "','resourceClaimTemplateName':'t'}")
                            + "]},'status':{'conditions':[" + many(i -> "{'type':'t" + i + "','status':'True'}")
                            + "],'resourceClaimStatuses':[" + many(i -> "{'name':'d" + i + "','resourceClaimName':'n'}")
                            + "],'initContainerStatuses':[" + statuses("i") + "],'containerStatuses':[" + statuses("c")
                            + "]}}")
                    .replace('\'', '"');
        }
    }

    private static long allocated() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    private static Pod decode(byte[] json) {
        return (Pod) PodKind.KIND.decode(Key.of("p"), PodKind.KIND.schema().readJson(json, 0, json.length), new Pool());
    }

    @Property(seed = "14", tries = 40)
    void aPodCostsAFixedMultipleOfItsSize(@ForAll long seed) {
        byte[] json = new Generator(new Random(seed), 3000).pod().getBytes(UTF_8);
        Pod unused = decode(new Generator(new Random(seed), 1).pod().getBytes(UTF_8));

        long before = allocated();
        Pod pod = decode(json);
        boolean needsRuntime =
                RuntimeSpec.UNIKRAFT.isRequiredBy(pod.constraints().nodeAffinity());
        int textLength = pod.constraints().nodeAffinity().toString().length();
        long cost = allocated() - before;

        assertThat(needsRuntime).isFalse();
        assertThat(textLength).isLessThan(json.length + 5000);
        assertThat(cost).isLessThan((1L << 20) + (long) BYTES_PER_BYTE * json.length);
    }

    @Test
    void stringsWithOneHashCodeGiveAPodsTermsDifferentOnes() {
        List<String> colliding = IntStream.range(256, 512)
                .mapToObj(i -> Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB"))
                .toList();
        List<Function<String, Object>> parts = List.of(
                text -> Requirement.equal(text, ""),
                text -> Requirement.equal("k", text),
                text -> new AffinityTerm(Selector.EVERYTHING, List.of(text), null, "k"),
                text -> new AffinityTerm(Selector.EVERYTHING, List.of(), null, text),
                text -> new Spread(text, Selector.EVERYTHING, 1, 1, true, false),
                text -> new Toleration(text, "", "", ""),
                text -> new Toleration("k", "", text, ""));

        assertThat(colliding.stream().map(String::hashCode).distinct()).hasSize(1);
        assertThat(parts)
                .allSatisfy(part -> assertThat(colliding.stream()
                                .map(part)
                                .map(Object::hashCode)
                                .distinct())
                        .hasSizeGreaterThan(250));
    }

    private record Colliding(int id, AtomicLong comparisons) implements Comparable<Colliding> {
        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Colliding that && compareTo(that) == 0;
        }

        @Override
        public int compareTo(Colliding other) {
            comparisons.incrementAndGet();
            return Integer.compare(id, other.id);
        }
    }

    @Test
    void keysWithOneHashCodeCostNoMoreThanATree() {
        AtomicLong comparisons = new AtomicLong();
        Map<Colliding, Integer> map = new TreeMap<>();
        IntStream.range(0, 5000).forEach(id -> map.put(new Colliding(id, comparisons), id));

        assertThat(Immutable.map(map)).hasSameSizeAs(map);
        assertThat(Immutable.set(map.keySet())).hasSameSizeAs(map.keySet());
        assertThat(comparisons.get()).isLessThan(200L * map.size());
    }
}
