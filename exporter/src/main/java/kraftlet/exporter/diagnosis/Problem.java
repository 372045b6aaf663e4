package kraftlet.exporter.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;

/**
 * The findings that share a subject, runtime, cause, fault and detail, and so one fix.
 *
 * @param id the same across restarts and replicas
 * @param runtime empty for workloads
 * @param findings oldest first; never empty
 * @param projects how many of the findings each project has, the most first; empty for workloads
 */
public record Problem(
        String id,
        Finding.Subject subject,
        String runtime,
        Cause cause,
        Fault fault,
        String detail,
        List<Finding> findings,
        int pods,
        Map<String, Integer> projects) {

    private static final Comparator<Problem> WORST_FIRST = Comparator.comparing(Problem::fault)
            .thenComparing(Problem::subject)
            .thenComparing(problem -> -problem.findings.size())
            .thenComparing(problem -> -problem.pods)
            .thenComparing(Problem::since)
            .thenComparing(Problem::id);

    record Signature(Finding.Subject subject, String runtime, Cause cause, Fault fault, String detail) {
        static Signature of(Finding finding) {
            return new Signature(
                    finding.subject(),
                    finding.owner() == null ? "" : finding.owner().runtime(),
                    finding.cause(),
                    finding.fault(),
                    finding.words().detail());
        }

        /** Twelve hexadecimal digits; with six, two of a few thousand problems would often share an id. */
        String id() {
            String text = String.join("\n", subject.label(), runtime, cause.label(), fault.label(), detail);
            return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(24);
        }
    }

    /**
     * Groups findings, given oldest first: the platform's before the tenants', instances before workloads, then by
     * size. Filter the findings first and cap them afterwards, so that the counts follow the filters and are exact.
     */
    public static List<Problem> of(List<Finding> findings) {
        Map<Signature, List<Finding>> groups = new HashMap<>();
        for (Finding finding : findings) {
            groups.computeIfAbsent(Signature.of(finding), unused -> new ArrayList<>())
                    .add(finding);
        }
        return groups.entrySet().stream()
                .map(group -> of(group.getKey(), group.getValue()))
                .sorted(WORST_FIRST)
                .toList();
    }

    private static Problem of(Signature shared, List<Finding> members) {
        Map<String, Integer> counts = new HashMap<>();
        int pods = 0;
        for (Finding member : members) {
            pods += member.podCount();
            if (member.owner() != null) {
                counts.merge(member.owner().project(), 1, Integer::sum);
            }
        }
        Map<String, Integer> projects = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEach(project -> projects.put(project.getKey(), project.getValue()));
        return new Problem(
                shared.id(),
                shared.subject,
                shared.runtime,
                shared.cause,
                shared.fault,
                shared.detail,
                List.copyOf(members),
                pods,
                Collections.unmodifiableMap(projects));
    }

    public InstanceState state() {
        return cause.state();
    }

    /** The finding whose explanation, remedy, evidence and steps stand for the problem. */
    public Finding oldest() {
        return findings.get(0);
    }

    public Instant since() {
        return oldest().since();
    }

    public long durationSeconds(Instant now) {
        return Times.secondsBetween(since(), now);
    }

    /** One sentence, such as "3 unikraft instances of project orchard cannot be placed: ...". */
    public String summary() {
        String who;
        if (subject == Finding.Subject.INSTANCE) {
            who = Text.count(findings.size(), runtime + " instance") + " of "
                    + (projects.size() == 1
                            ? "project " + projects.keySet().iterator().next()
                            : projects.size() + " projects");
        } else {
            who = (findings.size() == 1 ? oldest().kind() + " " + oldest().key() : findings.size() + " workloads")
                    + " (" + Text.count(pods, "pod") + ")";
        }
        return who + (findings.size() == 1 ? " is " : " are ") + state().label() + ": " + reason() + ".";
    }

    private String reason() {
        String reason = switch (cause) {
            case QUOTA_EXCEEDED -> "the project's quota is used up";
            case MISSING_REFERENCE -> "referenced data is not available";
            case RUNTIME_MISSING -> "the cluster has no node of the runtime";
            case SCHEDULING_GATED -> "a scheduling gate has not been lifted";
            case NO_POD -> "there is no live pod";
            case SCHEDULER_SILENT -> "the scheduler has not answered";
            case NO_MATCHING_NODE -> "no node matches";
            case EXCEEDS_NODE_SIZE -> "no node is large enough";
            case VOLUME -> "a volume is not available";
            case POD_AFFINITY -> "no node satisfies the pod affinity";
            case UNTOLERATED_TAINT -> "the suitable nodes are tainted";
            case NODES_NOT_READY -> "the suitable nodes are not ready";
            case NODES_CORDONED -> "the suitable nodes are cordoned";
            case INSUFFICIENT_CAPACITY -> "the suitable nodes are full";
            case HOST_PORT_CONFLICT -> "a host port is taken";
            case TOPOLOGY_SPREAD -> "no node keeps the topology spread";
            case POD_ANTI_AFFINITY -> "no node satisfies the pod anti-affinity";
            case UNKNOWN -> "the cause is not known";
            case NODE_LOST -> "the node is lost";
            case STRAY_ON_VIRTUAL_NODE -> "a DaemonSet's pod landed on a virtual node";
            case STUCK_TERMINATING -> "deletion has not finished";
            case BAD_IMAGE_OR_CONFIG -> "the image or the configuration is bad";
            case NOT_STARTING -> "the node has not started the containers";
            case CRASH_LOOPING -> "a container keeps exiting";
            case REJECTED_BY_NODE -> "the node refuses the pods";
            case POD_REFUSED -> "the API server refuses the pods";
            case DEVICE_CLAIM -> "a claimed device is not available";
        };
        return detail.isEmpty() ? reason : reason + " (" + detail + ")";
    }
}
