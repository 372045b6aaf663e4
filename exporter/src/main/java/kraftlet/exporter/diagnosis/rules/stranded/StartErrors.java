package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;

/** What the errors of a kubelet, a container runtime or a provider point at. */
final class StartErrors {
    /** No container runtime starts anything in less. */
    private static final BigDecimal LEAST_MEMORY = BigDecimal.valueOf(6 << 20);

    private static final Errors.Hint STARVED =
            new Errors.Hint(Obstacle.LIMIT, "Raise the memory limit: the container cannot even be started in it.");

    private static final Errors KNOWN = Errors.NONE
            .or(
                    "memory limit too low|Minimum memory limit|OOM-killed|unable to set memory limit to",
                    STARVED.obstacle(),
                    STARVED.remedy())
            .or(
                    "rootfs.*read-only file system",
                    Obstacle.PROGRAM,
                    "Correct the container's mounts: one lies inside another that is read-only.")
            .or(
                    "no space left|read-only file system.*/var/lib|input/output error|too many open files|transport endpoint is not connected|stale (NFS )?file handle",
                    Obstacle.NODE,
                    "Free or repair what the error names on NODE.")
            .or(
                    "^FailedAttachVolume.*already used by pod",
                    Obstacle.DEMAND,
                    "Stop the pod that still uses the volume. If a rollout's old pod holds it, use the Recreate strategy.")
            .or(
                    "^FailedAttachVolume.*(Multi-Attach|Waiting for detach)",
                    Obstacle.DRIVER,
                    "Stop the pod that still uses the volume, or have it detached from its old node.")
            .or(
                    "^FailedAttachVolume",
                    Obstacle.DRIVER,
                    "Fix what the volume's driver reports; its controller's log says more.")
            .or(
                    "^FailedMount.*registered CSI drivers",
                    Obstacle.DRIVER,
                    "Get the node plugin of that CSI driver running on NODE.")
            .or(
                    "failed to fetch token.*serviceaccounts? .* not found",
                    Obstacle.POLICY,
                    "Create the ServiceAccount of the pod again, or delete the pod.")
            .or(
                    "(SecretProviderClass|network-attachment-definitions)[\\w.-]* \"\" not found",
                    Obstacle.DATA,
                    "Create what the error names in the pod's namespace, or correct the pod's reference to it.")
            .or(
                    "^FailedMount.*hostPath",
                    Obstacle.DEMAND,
                    "Create the path on NODE, or keep the pod off nodes that lack it.")
            .or(
                    "^FailedMount.*(SecretProviderClass.* not found|access denied by server|No such file or directory|Failed to resolve server)",
                    Obstacle.DEMAND,
                    "Check what the volume refers to, and that NODE may reach it.")
            .or(
                    "failed to sync \\w+ cache|failed to fetch token.*(no relationship|dial tcp|timeout)|cannot find volume|services have not yet been read|host IP unknown",
                    Obstacle.NODE,
                    "Check that the kubelet on NODE can reach the API server.")
            .or(
                    "^VolumePermissionChange",
                    Obstacle.DEMAND,
                    "The kubelet is giving every file the pod's fsGroup. Set fsGroupChangePolicy to OnRootMismatch, or wait.")
            .or("^FailedPrepareDynamicResources", Obstacle.DRIVER, "Check the device's driver on NODE.")
            .or(
                    "^FailedCreatePodSandBox.*(no runtime for|runtime handler)",
                    Obstacle.NODE,
                    "Configure that handler in the container runtime of NODE, or keep the RuntimeClass to nodes that have it.")
            .or(
                    "^FailedCreatePodSandBox.*(hostname.*too long|sethostname|FQDN.*too long)",
                    Obstacle.PROGRAM,
                    "Shorten the pod's hostname, or turn setHostnameAsFQDN off.")
            .or(
                    "ip_unprivileged_port_start.*permission denied",
                    Obstacle.NODE,
                    "Check the container runtime of NODE, and the AppArmor profile that it runs under.")
            .or(
                    "^FailedCreatePodSandBox.*(sysctl|/proc/sys)",
                    Obstacle.DEMAND,
                    "Correct the sysctl that the pod asks for.")
            .or(
                    "unsatisfied condition: cuda|cannot load seccomp profile|apparmor profile not found|Cannot enforce AppArmor",
                    Obstacle.DEMAND,
                    "Give NODE the driver or the profile that the error names, or change the pod to do without.")
            .or(
                    "failed to (prepare|create) subPath",
                    Obstacle.UNCLEAR,
                    "Check that the subPath exists in the volume, and that NODE can write to the volume. The kubelet's log has the error.")
            .or(
                    "^NetworkNotReady|^FailedCreatePodSandBox.*(network|cni)",
                    Obstacle.NODE,
                    "Fix what the network plugin on NODE reports.")
            .or(
                    "no command specified|executable file not found|exec: .*(no such file|permission denied|is a directory)|exec format error|chdir to cwd",
                    Obstacle.PROGRAM,
                    "Correct the container's command, or use an image that has it.")
            .or(
                    "runAsNonRoot|runAsUser|unable to find (user|group)|no users found|no matching entries in passwd",
                    Obstacle.PROGRAM,
                    "Correct the container's user, or use an image that has it.")
            .or(
                    "mount.*not a directory|subPath|invalid environment variable|argument list too long|setenv: invalid|invalid UTF-8",
                    Obstacle.PROGRAM,
                    "Correct the container's mounts or environment, as the error says.")
            .or(
                    "context deadline exceeded|is reserved for|connection (refused|error)|unable to create new parent process|cgroup|snapshot|failed to (start|launch).* (shim|VM|hypervisor)|nvidia-container-cli|unresolvable CDI|content store|seccomp filter into kernel|resource temporarily unavailable|cannot allocate memory|error setting rlimit",
                    Obstacle.NODE,
                    "Read the log of the container runtime on NODE.");

    private StartErrors() {}

    /** Empty where nothing is said, or nothing that is recognised. */
    static Optional<Errors.Hint> of(Pod pod, PodEvidence said) {
        if (said.lacksData()) {
            return Optional.of(new Errors.Hint(
                    Obstacle.DATA,
                    "Create the Secret, ConfigMap or key in namespace " + pod.namespace()
                            + ", or correct the pod's reference to it."));
        }
        return starved(pod).isEmpty()
                ? said.errors().stream()
                        .flatMap(error -> KNOWN.find(error).stream())
                        .findFirst()
                : Optional.of(STARVED);
    }

    private static Optional<Launch.Container> starved(Pod pod) {
        return pod.spec().launch().containers().stream()
                .filter(one -> one.memoryLimit() != null
                        && one.memoryLimit().signum() > 0
                        && one.memoryLimit().compareTo(LEAST_MEMORY) < 0)
                .findFirst();
    }

    /** The smallest memory limit of the pod, as a sentence after a space. */
    static String smallestLimit(Pod pod) {
        return pod.spec().launch().containers().stream()
                .filter(one -> one.memoryLimit() != null)
                .min(Comparator.comparing(one -> requireNonNull(one.memoryLimit())))
                .map(one ->
                        " Container " + one.name() + " has a memory limit of " + Containers.memoryLimit(pod, one.name())
                                + (requireNonNull(one.memoryLimit())
                                                        .stripTrailingZeros()
                                                        .scale()
                                                > 0
                                        ? ", in which m means thousandths of a byte."
                                        : "."))
                .orElse("");
    }
}
