package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;
import static kraftlet.exporter.render.Views.ifAny;
import static kraftlet.exporter.render.Views.seconds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.time.Instant;
import java.util.List;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Tenancy;
import org.jspecify.annotations.Nullable;

/**
 * One stuck instance, or the pods of one workload that are stuck for one cause. What does not apply is null.
 *
 * @param faultSince since when the present fault is known to have held
 * @param wanted how many replicas its workload wants, of which {@code ready} run
 * @param problem the id of its problem
 * @param nodes a verdict per node, when one name was asked about and it has no node
 * @param diagnosed false while it waits in the backlog, and otherwise null
 */
public record FindingView(
        String subject,
        String kind,
        String namespace,
        String name,
        int pods,
        @Nullable String runtime,
        @Nullable String project,
        String state,
        String cause,
        String fault,
        @Nullable String faultReason,
        String detail,
        Instant since,
        long durationSeconds,
        @Nullable Instant faultSince,
        @Nullable Integer wanted,
        @Nullable Integer ready,
        String explanation,
        String remedy,
        @Nullable String consumerMessage,
        String schedulerMessage,
        List<Step> steps,
        @Nullable String problem,
        @Nullable String node,
        @Nullable String location,
        @Nullable String workload,
        @Nullable String upstreamNamespace,
        @Nullable String autoscaler,
        @Nullable Reference causedBy,
        @JsonInclude(Include.NON_EMPTY) List<Evidence> evidence,
        @JsonInclude(Include.NON_EMPTY) List<NodeVerdict> nodes,
        @JsonInclude(Include.NON_EMPTY) List<String> notes,
        @Nullable Boolean diagnosed) {

    /** The nodes left after a narrowing step, with a note if it could not be judged in full. */
    public record Step(String step, int remaining, @Nullable String note) {}

    public record Reference(String namespace, String kind, String name) {}

    public record Evidence(
            String reason,
            String message,
            @Nullable String from,
            long count,
            @Nullable Instant lastSeen) {}

    /** What keeps the pod off one node; no cause if nothing does. */
    public record NodeVerdict(
            String name, @Nullable String cause, @Nullable String detail) {}

    public FindingView {
        evidence = requireNonNullElse(evidence, List.of());
        notes = requireNonNullElse(notes, List.of());
        nodes = requireNonNullElse(nodes, List.of());
    }

    static FindingView of(Finding finding, Instant now, List<NodeVerdict> verdicts) {
        Tenancy owner = finding.tenancy();
        ObjectRef culprit = finding.grounds().causedBy();
        return new FindingView(
                finding.subject().label(),
                finding.kind(),
                finding.key().namespace(),
                finding.key().name(),
                finding.podCount(),
                owner == null ? null : owner.runtime(),
                owner == null ? null : owner.project(),
                finding.state().label(),
                finding.cause().label(),
                finding.fault().label(),
                ifAny(finding.blame().reason()),
                finding.words().detail(),
                seconds(finding.since()),
                finding.durationSeconds(now),
                seconds(finding.clocks().faultSince()),
                finding.replicas().wanted(),
                finding.replicas().ready(),
                finding.words().explanation(),
                finding.words().remedy(),
                ifAny(finding.blame().consumerMessage()),
                finding.grounds().schedulerMessage(),
                finding.grounds().steps().stream()
                        .map(step -> new Step(step.step(), step.remaining(), ifAny(step.note())))
                        .toList(),
                finding.problem(),
                ifAny(finding.node()),
                owner == null ? null : ifAny(owner.location()),
                owner == null ? null : ifAny(owner.workload()),
                owner == null ? null : ifAny(owner.upstreamNamespace()),
                finding.grounds().autoscaler() == null
                        ? null
                        : finding.grounds().autoscaler().label(),
                culprit == null
                        ? null
                        : new Reference(
                                culprit.key().namespace(),
                                culprit.kind(),
                                culprit.key().name()),
                finding.grounds().evidence().stream()
                        .map(event -> new Evidence(
                                event.reason(),
                                event.message(),
                                ifAny(event.from()),
                                event.count(),
                                seconds(event.lastSeen())))
                        .toList(),
                verdicts,
                finding.grounds().notes(),
                finding.grounds().diagnosed() ? null : false);
    }

    /** {@code namespace/name}. */
    public String key() {
        return namespace + "/" + name;
    }

    /** What stands beside its name: "project orchard" for an instance, "3 pods" for a workload. */
    public String about() {
        return project == null ? Text.count(pods, "pod") : "project " + project;
    }

    /** "3 of 5 ready", or nothing where it is alone in its workload. */
    public String replicas() {
        return wanted == null || ready == null || wanted <= 1 ? "" : ready + " of " + wanted + " ready";
    }

    /** The scheduler's words, to show beside the explanation; empty where the explanation quotes them. */
    public String schedulerAside() {
        return cause.equals("unknown") ? "" : schedulerMessage;
    }
}
