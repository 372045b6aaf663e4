package kraftlet.exporter.report;

import static kraftlet.exporter.report.InstanceState.STRANDED;
import static kraftlet.exporter.report.InstanceState.UNSCHEDULABLE;

import kraftlet.exporter.model.Labelled;

/** Why something is stuck, with the sentence that an instance's owner may read: it names no node and no other tenant. */
public enum Cause implements Labelled {
    QUOTA_EXCEEDED(
            UNSCHEDULABLE,
            "the project's quota is used up",
            "Your instance cannot start because your project's quota is used up; free some or ask for more."),
    MISSING_REFERENCE(
            UNSCHEDULABLE,
            "referenced data is not available",
            "Your instance cannot start because data that it refers to is missing, not shared with it or too large."),
    RUNTIME_MISSING(
            UNSCHEDULABLE,
            "the cluster has no node of the runtime",
            "Your instance was placed in a location that cannot run its runtime, which is the platform's fault and not yours."),
    SCHEDULING_GATED(
            UNSCHEDULABLE,
            "a scheduling gate has not been lifted",
            "Your instance is waiting for the platform to finish preparing it."),
    NO_POD(UNSCHEDULABLE, "there is no live pod", "Your instance was accepted, but the platform has not started it."),
    SCHEDULER_SILENT(
            UNSCHEDULABLE,
            "the scheduler has not answered",
            "Your instance is waiting for the platform to choose a machine for it."),
    NO_MATCHING_NODE(
            UNSCHEDULABLE,
            "no node matches",
            "Your instance needs a kind of machine that this location does not have."),
    EXCEEDS_NODE_SIZE(
            UNSCHEDULABLE,
            "no node is large enough",
            "Your instance needs more resources than any machine in this location offers at present."),
    VOLUME(UNSCHEDULABLE, "a volume is not available", "Your instance is waiting for its storage."),
    POD_AFFINITY(
            UNSCHEDULABLE,
            "no node satisfies the pod affinity",
            "Your instance must run near another workload, and no machine in this location allows that."),
    UNTOLERATED_TAINT(
            UNSCHEDULABLE,
            "the suitable nodes are tainted",
            "The machines that could run your instance are not accepting it at present."),
    NODES_NOT_READY(
            UNSCHEDULABLE,
            "the suitable nodes are not ready",
            "The machines that could run your instance are out of service."),
    NODES_CORDONED(
            UNSCHEDULABLE,
            "the suitable nodes are cordoned",
            "The machines that could run your instance are closed to new work at present."),
    INSUFFICIENT_CAPACITY(
            UNSCHEDULABLE,
            "the suitable nodes are full",
            "This location has no free capacity for your instance at present."),
    HOST_PORT_CONFLICT(
            UNSCHEDULABLE,
            "a host port is taken",
            "A network port that your instance needs is not free on any suitable machine."),
    TOPOLOGY_SPREAD(
            UNSCHEDULABLE,
            "no node keeps the topology spread",
            "Your instance cannot be placed in this location while keeping its replicas evenly spread."),
    POD_ANTI_AFFINITY(
            UNSCHEDULABLE,
            "no node satisfies the pod anti-affinity",
            "Your instance must be kept apart from others, and this location has no machine left that allows that."),
    UNKNOWN(
            UNSCHEDULABLE,
            "the cause is not known",
            "Your instance has not been given a machine, and the reason is not yet known."),
    NODE_LOST(
            STRANDED,
            "the node is lost",
            "The machine that holds your instance is out of service, so your instance may not be running."),
    STRAY_ON_VIRTUAL_NODE(
            STRANDED,
            "a DaemonSet's pod landed on a virtual node",
            "Your workload was placed on a machine that cannot run it."),
    STUCK_TERMINATING(
            STRANDED, "deletion has not finished", "Your instance is taking longer to shut down than it should."),
    BAD_IMAGE_OR_CONFIG(
            STRANDED,
            "the image or the configuration is bad",
            "Your instance cannot start; check its image, its configuration and its start-up steps."),
    NOT_STARTING(
            STRANDED,
            "the node has not started the containers",
            "Your instance has a machine, but has not started on it."),
    CRASH_LOOPING(
            STRANDED,
            "a container keeps exiting",
            "Your instance keeps exiting and being restarted; its logs should say why."),
    REJECTED_BY_NODE(
            STRANDED,
            "the node refuses the pods",
            "The machines that were given your instance have refused to run it."),
    POD_REFUSED(
            UNSCHEDULABLE,
            "the API server refuses the pods",
            "Your instance cannot be created in this location at present."),
    DEVICE_CLAIM(
            UNSCHEDULABLE,
            "a claimed device is not available",
            "Your instance is waiting for a device that it asked for."),
    NOT_READY(
            STRANDED,
            "it has started and is not Ready",
            "Your instance has started, but the platform has not finished making it ready."),
    IMAGE_PULL_BLOCKED(
            STRANDED,
            "the image cannot be fetched",
            "Your instance cannot start because its image could not be fetched from the registry."),
    CONTROLLER_SILENT(
            UNSCHEDULABLE,
            "its controller has not acted",
            "Your instance was accepted, but the platform has not acted on it."),
    NO_INSTANCE(
            UNSCHEDULABLE,
            "instances that are wanted have not been made",
            "The platform has not created all of your workload's instances in this location.");

    private final InstanceState state;
    private final String summary;
    private final String consumerMessage;

    Cause(InstanceState state, String summary, String consumerMessage) {
        this.summary = summary;
        this.state = state;
        this.consumerMessage = consumerMessage;
    }

    /** The state of its findings. Those of an unknown cause can be stranded too. */
    public InstanceState state() {
        return state;
    }

    /** A clause for the operator, such as "the suitable nodes are full". */
    String summary() {
        return summary;
    }

    /** Where the fault is not known, it blames nobody. */
    public String consumerMessage(Fault fault) {
        return switch (fault) {
            case PLATFORM ->
                switch (this) {
                    case MISSING_REFERENCE ->
                        "Your instance cannot start because the platform has not been able to read data that it refers to.";
                    case BAD_IMAGE_OR_CONFIG, CRASH_LOOPING ->
                        "Your instance cannot run because of a fault of the platform; you need change nothing.";
                    default -> consumerMessage;
                };
            case TENANT ->
                switch (this) {
                    case SCHEDULING_GATED, NO_INSTANCE ->
                        "Your instance cannot start with its present settings, image or quota; check them.";
                    case NO_POD, NOT_STARTING, UNKNOWN ->
                        "Your instance cannot start; check its image, its configuration and the data that it refers to.";
                    case NOT_READY ->
                        "Your instance has started, but is not ready; check its health checks and its logs.";
                    case EXCEEDS_NODE_SIZE ->
                        "Your instance asks for more resources than any machine in this location has; ask for less.";
                    case POD_REFUSED, VOLUME ->
                        "Your instance cannot be created because it does not meet your project's quota or security policy.";
                    case REJECTED_BY_NODE ->
                        "Your instance keeps being stopped because it goes over its own limits; raise them, or use less.";
                    default -> consumerMessage;
                };
            case UNKNOWN ->
                switch (this) {
                    case IMAGE_PULL_BLOCKED, STUCK_TERMINATING -> consumerMessage;
                    default -> "Your instance is not running, and the reason is not yet known.";
                };
        };
    }
}
