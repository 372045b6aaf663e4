package kraftlet.exporter.admission;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.LimitRange;
import kraftlet.exporter.model.LimitRange.Limit;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodResources;
import kraftlet.exporter.model.PodResources.Stated;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import org.jspecify.annotations.Nullable;

/** The LimitRanges of one namespace: the defaults that they give, and the bounds that they set. */
record LimitRanges(List<LimitRange> ranges) {
    private static final String CONTAINER = "Container";
    private static final String STORAGE = "storage";

    /** How many amounts they hold, each of which every container is given or checked against. */
    int size() {
        return ranges.stream()
                .flatMap(range -> range.limits().stream())
                .mapToInt(limit ->
                        1 + limit.defaultRequests().size() + limit.maxRatio().size())
                .sum();
    }

    PodResources withDefaults(PodResources written) {
        if (ranges.isEmpty()) {
            return written;
        }
        Map<String, BigDecimal> requests = new HashMap<>();
        Map<String, BigDecimal> limits = new HashMap<>();
        // Within a range the last entry wins. Between ranges Kubernetes has no order, so the larger default is taken.
        for (LimitRange range : ranges) {
            defaults(range, Limit::defaultRequests)
                    .forEach((name, amount) -> requests.merge(name, amount, BigDecimal::max));
            defaults(range, Limit::defaultLimits)
                    .forEach((name, amount) -> limits.merge(name, amount, BigDecimal::max));
        }
        // The API server fills in the requests of the pod as a whole first, from what the containers themselves state.
        Stated whole = written.podLevel();
        if (!whole.limits().isEmpty()) {
            Map<String, BigDecimal> summed = written.ofContainers(Stated::asked);
            summed.keySet().retainAll(List.of(Resources.CPU, Resources.MEMORY));
            whole = new Stated(
                    false,
                    PodResources.overlay(PodResources.overlay(whole.limits(), summed), whole.requests()),
                    whole.limits());
        }
        return new PodResources(
                written.containers().stream()
                        .map(container -> new Stated(
                                container.init(),
                                PodResources.overlay(requests, container.asked()),
                                PodResources.overlay(limits, container.limits())))
                        .toList(),
                whole,
                written.overhead());
    }

    private static Map<String, BigDecimal> defaults(LimitRange range, Function<Limit, Map<String, BigDecimal>> field) {
        Map<String, BigDecimal> defaults = new HashMap<>();
        range.limits().stream()
                .filter(limit -> limit.type().equals(CONTAINER))
                .map(field)
                .forEach(defaults::putAll);
        return defaults;
    }

    /** For a pod that has its defaults. */
    @Nullable
    Denial check(Pod pod) {
        if (ranges.isEmpty()) {
            return null;
        }
        PodResources amounts = pod.spec().submission().resources();
        PodResources withoutOverhead = new PodResources(amounts.containers(), amounts.podLevel(), Map.of());
        Stated whole = new Stated(false, withoutOverhead.requestsByName(), withoutOverhead.limitsByName());
        Stream<Denial> ofContainers = IntStream.range(0, amounts.containers().size())
                .boxed()
                .flatMap(i -> {
                    Stated container = amounts.containers().get(i);
                    String name = "container " + containerName(pod, i);
                    return Stream.concat(
                            aboveLimit(
                                    container.requests(), container.limits(), name + " has a request of", "its limit"),
                            Stream.concat(
                                    aboveLimit(
                                            container.limits(),
                                            amounts.podLevel().limits(),
                                            name + " has a limit of",
                                            "the pod's limit"),
                                    breaches(CONTAINER, name, container)));
                });
        return Stream.of(
                        ofContainers,
                        aboveLimit(
                                amounts.ofContainers(Stated::asked),
                                amounts.podLevel().requests(),
                                "its containers request",
                                "the pod's request"),
                        breaches("Pod", "the pod", whole))
                .flatMap(Function.identity())
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Denial check(Claim claim) {
        Map<String, BigDecimal> size =
                Map.of(STORAGE, BigDecimal.valueOf(claim.wanted().bytes()));
        return breaches(ApiResource.CLAIMS.kind(), "claim " + claim.name(), new Stated(false, size, size))
                .findFirst()
                .orElse(null);
    }

    static String containerName(Pod pod, int index) {
        List<Launch.Container> containers = pod.spec().launch().containers();
        return index < containers.size() ? containers.get(index).name() : Integer.toString(index + 1);
    }

    /** A default can make a pod invalid, as when a container's own request is above the default limit. */
    private Stream<Denial> aboveLimit(
            Map<String, BigDecimal> amounts, Map<String, BigDecimal> most, String lead, String bound) {
        return new TreeMap<>(amounts)
                .entrySet().stream()
                        .filter(amount ->
                                amount.getValue().compareTo(most.getOrDefault(amount.getKey(), amount.getValue())) > 0)
                        .map(amount -> denial(
                                ranges.stream()
                                        .filter(range -> defaults(range, Limit::defaultRequests)
                                                .containsKey(amount.getKey()))
                                        .findFirst()
                                        .orElse(ranges.get(0)),
                                "with its defaults, " + lead + " " + words(amount.getKey(), amount.getValue())
                                        + ", above " + bound + " of "
                                        + words(amount.getKey(), requireNonNull(most.get(amount.getKey())))));
    }

    private Stream<Denial> breaches(String type, String what, Stated stated) {
        return ranges.stream()
                .flatMap(range -> range.limits().stream()
                        .filter(limit -> limit.type().equals(type))
                        .flatMap(limit -> breaches(limit, stated).stream().sorted())
                        .map(breach -> denial(range, what + " " + breach)));
    }

    private static List<String> breaches(Limit limit, Stated stated) {
        List<String> found = new ArrayList<>();
        limit.min().forEach((name, min) -> {
            BigDecimal request = stated.requests().get(name);
            BigDecimal least =
                    request == null ? null : request.min(stated.limits().getOrDefault(name, request));
            if (least == null || least.compareTo(min) < 0) {
                found.add((least == null ? "has no " + name + " request" : "has " + words(name, least))
                        + ", and the minimum is " + words(name, min));
            }
        });
        limit.max().forEach((name, max) -> {
            BigDecimal stop = stated.limits().get(name);
            BigDecimal most = stop == null ? null : stop.max(stated.requests().getOrDefault(name, stop));
            if (most == null || most.compareTo(max) > 0) {
                found.add((most == null ? "has no " + name + " limit" : "has " + words(name, most))
                        + ", and the maximum is " + words(name, max));
            }
        });
        limit.maxRatio().forEach((name, ratio) -> {
            BigDecimal request = stated.requests().getOrDefault(name, BigDecimal.ZERO);
            BigDecimal stop = stated.limits().getOrDefault(name, BigDecimal.ZERO);
            if (request.signum() == 0 || stop.signum() == 0 || stop.compareTo(request.multiply(ratio)) > 0) {
                found.add("needs a " + name + " request, and a limit of at most "
                        + ratio.stripTrailingZeros().toPlainString() + " times that");
            }
        });
        return found;
    }

    private static String words(String resource, BigDecimal amount) {
        return Quantity.format(resource, Quantity.amount(resource, amount)) + " " + resource;
    }

    private static Denial denial(LimitRange range, String why) {
        return new Denial(
                Denial.Reason.FORBIDDEN,
                "LimitRange " + range.name(),
                "LimitRange " + range.key() + " would refuse it: " + why + ".",
                "State requests and limits that the LimitRange allows, or change it.");
    }
}
