package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.wording.Phrases;

/** What the errors of a kubelet, a container runtime or a provider point at. */
final class StartErrors {
    /** No container runtime starts anything in less. */
    private static final BigDecimal LEAST_MEMORY = BigDecimal.valueOf(6 << 20);

    /** Below this, a runtime's own init process can be killed for the limit before it has said why. */
    private static final BigDecimal LITTLE_MEMORY = BigDecimal.valueOf(20 << 20);

    private static final Pattern INIT_DIED =
            Pattern.compile("procReady not received|init-p: connection reset|child's PID from pipe|signal: killed");

    /** The Secret or ConfigMap is there, so whoever delivered it has done their part. */
    private static final Pattern NO_SUCH_KEY =
            Pattern.compile("non-existent \\w+ key|find key|key \"[^\"]+\" does not exist");

    private static final Hint STARVED =
            new Hint(Obstacle.LIMIT, "Raise the memory limit: the container cannot even be started in it.");

    private static final Errors KNOWN = Errors.TABLE
            .when("memory limit too low|Minimum memory limit|OOM-killed|unable to set memory limit to")
            .then(STARVED.obstacle(), STARVED.remedy())
            .when("rootfs.*read-only file system")
            .then(Obstacle.PROGRAM, "Correct the container's mounts: one lies inside another that is read-only.")
            .when(
                    "no space left|disk quota exceeded|read-only file system.*/var/lib|input/output error|too many open files|transport endpoint is not connected|stale (NFS )?file handle")
            .then(Obstacle.NODE, "Free or repair what the error names on NODE.")
            .when("^FailedAttachVolume.*already used by pod")
            .then(
                    Obstacle.DEMAND,
                    "Stop the pod that still uses the volume. If a rollout's old pod holds it, use the Recreate strategy.")
            .when("^FailedAttachVolume.*(Multi-Attach|Waiting for detach)")
            .then(Obstacle.DRIVER, "Stop the pod that still uses the volume, or have it detached from its old node.")
            .when("^FailedAttachVolume")
            .then(Obstacle.DRIVER, "Fix what the volume's driver reports; its controller's log says more.")
            .when("^FailedMount.*(registered CSI drivers|dial unix)")
            .then(Obstacle.DRIVER, "Get the node plugin of that CSI driver running on NODE.")
            .when("failed to fetch token.*serviceaccounts? .* not found")
            .then(Obstacle.POLICY, "Create the ServiceAccount of the pod again, or delete the pod.")
            .when("(SecretProviderClass|network-attachment-definitions)[\\w.-]* \"\" not found")
            .then(
                    Obstacle.DATA,
                    "Create what the error names in the pod's namespace, or correct the pod's reference to it.")
            .when("^FailedMount.*has volumeMode")
            .then(Obstacle.PROGRAM, "List a Block volume in volumeDevices, and any other in volumeMounts.")
            .when("^FailedMount.*hostPath type check")
            .then(Obstacle.DEMAND, "Create the path on NODE, or keep the pod off nodes that lack it.")
            .when(
                    "^FailedMount.*(SecretProviderClass.* not found|(access denied|reason given) by server|Failed to resolve server|PVC is being deleted)")
            .then(Obstacle.DEMAND, "Check what the volume refers to, and that NODE may reach it.")
            .when(
                    "failed to sync \\w+ cache|failed to fetch token.*(no relationship|dial tcp|timeout)|cannot find volume|services have not yet been read|host IP unknown")
            .then(Obstacle.NODE, "Check that the kubelet on NODE can reach the API server.")
            .when("^VolumePermissionChange")
            .then(
                    Obstacle.DEMAND,
                    "The kubelet is giving every file the pod's fsGroup. Set fsGroupChangePolicy to OnRootMismatch, or wait.")
            .when("^FailedPrepareDynamicResources")
            .then(Obstacle.DRIVER, "Check the device's driver on NODE.")
            .when("^FailedCreatePodSandBox.*(no runtime for|runtime handler)")
            .then(
                    Obstacle.NODE,
                    "Configure that handler in the container runtime of NODE, or keep the RuntimeClass to nodes that have it.")
            .when("^FailedCreatePodSandBox.*(hostname.*too long|sethostname|FQDN.*too long)")
            .then(Obstacle.PROGRAM, "Shorten the pod's hostname, or turn setHostnameAsFQDN off.")
            .when("ip_unprivileged_port_start.*permission denied")
            .then(Obstacle.NODE, "Check the container runtime of NODE, and the AppArmor profile that it runs under.")
            .when("^FailedCreatePodSandBox.*(sysctl |/proc/sys)")
            .then(Obstacle.DEMAND, "Correct the sysctl that the pod asks for.")
            .when(
                    "unsatisfied condition: cuda|cannot load seccomp profile|apparmor profile not found|Cannot enforce AppArmor")
            .then(
                    Obstacle.DEMAND,
                    "Give NODE the driver or the profile that the error names, or change the pod to do without.")
            .when("failed to (prepare|create) subPath")
            .then(
                    Obstacle.UNCLEAR,
                    "Check that the subPath exists in the volume, and that NODE can write to the volume. The kubelet's log has the error.")
            .when("^NetworkNotReady|^FailedCreatePodSandBox.*(network|cni)")
            .then(Obstacle.NODE, "Fix what the network plugin on NODE reports.")
            .when(
                    "no command specified|executable file.* not found|exec:? .*(no such file|permission denied|is a directory)|exec format error|chdir to cwd")
            .then(Obstacle.PROGRAM, "Correct the container's command, or use an image that has it.")
            .when(
                    "runAsNonRoot|runAsUser|unable to (find|setup) (user|group)|no users found|no matching entries in passwd")
            .then(Obstacle.PROGRAM, "Correct the container's user, or use an image that has it.")
            .when(
                    "mount.*not a directory|subPath|invalid environment variable|argument list too long|setenv: invalid|invalid UTF-8")
            .then(Obstacle.PROGRAM, "Correct the container's mounts or environment, as the error says.")
            .when(
                    "context deadline exceeded|is reserved for|connection (refused|error)|unable to create new parent process|cgroup|snapshot|mount rootfs|failed to (start|launch).* (shim|VM|hypervisor)|nvidia-container-cli|unresolvable CDI|content store|seccomp filter into kernel|resource temporarily unavailable|cannot allocate memory|error setting rlimit")
            .then(Obstacle.NODE, "Read the log of the container runtime on NODE.");

    private StartErrors() {}

    /** Empty where nothing is said, or nothing that is recognised. */
    static Optional<Hint> of(PodEvidence said) {
        if (said.lacksData()) {
            String remedy = "Create the Secret, ConfigMap or key in namespace "
                    + said.pod().namespace() + ", or correct the pod's reference to it.";
            return Optional.of(new Hint(said.says(NO_SUCH_KEY) ? Obstacle.KEY : Obstacle.DATA, remedy));
        }
        BigDecimal tooLittle = said.says(INIT_DIED) ? LITTLE_MEMORY : LEAST_MEMORY;
        boolean starved = leastLimited(said.pod())
                .filter(one -> limit(one).compareTo(tooLittle) < 0)
                .isPresent();
        return starved
                ? Optional.of(STARVED)
                : said.errors()
                        .flatMap(error -> KNOWN.findWithoutNames(error).stream())
                        .findFirst();
    }

    /** For a state that is usually the owner's doing. An error that is not recognised may be anybody's. */
    static Hint orElse(PodEvidence said, String remedy) {
        return of(said).orElse(
                        new Hint(said.containerMessage().isEmpty() ? Obstacle.PROGRAM : Obstacle.UNCLEAR, remedy));
    }

    /** Names each OOM kill that the explanation does not, or else the limit that is too small to start in. */
    static Verdict withMemory(Verdict verdict, Pod pod, Context context) {
        return verdict.reworded(words -> {
            List<Container> killed =
                    context.containers(pod).filter(Container::wasOomKilled).toList();
            String kills = killed.stream()
                    .filter(one -> !one.name().equals(verdict.container())
                            || !words.explanation().contains(one.lastExit()))
                    .map(one -> " " + one.title() + " has run out of memory." + one.lastExit())
                    .collect(Collectors.joining());
            boolean starved = killed.isEmpty() && verdict.obstacle() == Obstacle.LIMIT;
            return Phrases.plus(
                    words,
                    starved ? leastLimited(pod).map(StartErrors::tooSmall).orElse("") : kills);
        });
    }

    private static String tooSmall(Launch.Container container) {
        String limit = Container.memoryLimit(container);
        return "Container " + container.name() + " has a memory limit of " + limit
                + (limit.endsWith("m") ? ", in which m means thousandths of a byte." : ".")
                + " What starts in too little memory is OOM-killed.";
    }

    private static Optional<Launch.Container> leastLimited(Pod pod) {
        return pod.spec().launch().containers().stream()
                .filter(one -> limit(one).signum() > 0)
                .min(Comparator.comparing(StartErrors::limit));
    }

    private static BigDecimal limit(Launch.Container container) {
        return requireNonNullElse(container.memoryLimit(), BigDecimal.ZERO);
    }
}
