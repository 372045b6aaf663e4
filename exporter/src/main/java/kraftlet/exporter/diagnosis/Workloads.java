package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;

/** Gathers stuck pods by workload and cause, so that a thousand replicas are one finding. */
final class Workloads {
    private static final Set<Cause> CROWDING = EnumSet.of(
            Cause.INSUFFICIENT_CAPACITY, Cause.HOST_PORT_CONFLICT, Cause.TOPOLOGY_SPREAD, Cause.POD_ANTI_AFFINITY);

    private record Group(String kind, Key key, Cause cause) {}

    private record Member(Pod pod, Trouble trouble) {}

    private final Map<Group, List<Member>> groups = new HashMap<>();

    void add(Pod pod, Trouble trouble) {
        Pod.Controller controller = pod.workload();
        Group group = new Group(
                controller.kind(),
                new Key(pod.namespace(), controller.name()),
                trouble.verdict().cause());
        groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(new Member(pod, trouble));
    }

    List<Finding> findings(Cores cores) {
        List<Finding> findings = new ArrayList<>();
        groups.forEach((group, members) -> {
            Member oldest = Collections.min(
                    members,
                    Comparator.comparing((Member member) -> member.trouble.since())
                            .thenComparing(member -> member.pod.key()));
            List<String> names =
                    members.stream().map(member -> member.pod.name()).sorted().toList();
            Words words = oldest.trouble.verdict().words();
            if (members.size() > 1 && cores.isInflated() && CROWDING.contains(group.cause) && !oldest.pod.isDaemon()) {
                words = words.plus(String.format(
                        Locale.ROOT,
                        "Virtual nodes advertise %.0f cores beside %.0f physical ones; if an autoscaler sizes this workload by cores, it asks for too many replicas.",
                        cores.virtual(),
                        cores.physical()));
            }
            findings.add(oldest.trouble.finding(group.kind, group.key, names, null, oldest.pod, words));
        });
        return findings;
    }
}
