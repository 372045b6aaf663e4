package kraftlet.exporter.source.kinds.admission;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.SecurityViolation;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/** Checks a pod against the Pod Security Standards as it is read, so that its security contexts need not be kept. */
final class SecurityDecoder {
    private static final Schema LABELS =
            Schema.EMPTY.text(1, "user").text(2, "role").text(3, "type");
    private static final Schema PROFILE = Schema.EMPTY.text(1, "type");
    private static final Schema WINDOWS_OPTIONS = Schema.EMPTY.flag(4, "hostProcess");
    private static final Schema HANDLER = Schema.EMPTY
            .object(2, "httpGet", Schema.EMPTY.text(3, "host"))
            .object(3, "tcpSocket", Schema.EMPTY.text(2, "host"));
    private static final Schema PROBE = Schema.EMPTY.embed(1, HANDLER);
    private static final Schema CONTAINER = Schema.EMPTY
            .object(10, "livenessProbe", PROBE)
            .object(11, "readinessProbe", PROBE)
            .object(
                    12,
                    "lifecycle",
                    Schema.EMPTY.object(1, "postStart", HANDLER).object(2, "preStop", HANDLER))
            .object(
                    15,
                    "securityContext",
                    Schema.EMPTY
                            .object(
                                    1,
                                    "capabilities",
                                    Schema.EMPTY.texts(1, "add").texts(2, "drop"))
                            .flag(2, "privileged")
                            .object(3, "seLinuxOptions", LABELS)
                            .integer(4, "runAsUser")
                            .flag(5, "runAsNonRoot")
                            .flag(7, "allowPrivilegeEscalation")
                            .text(9, "procMount")
                            .object(10, "windowsOptions", WINDOWS_OPTIONS)
                            .object(11, "seccompProfile", PROFILE)
                            .object(12, "appArmorProfile", PROFILE))
            .object(22, "startupProbe", PROBE);

    static final Schema SPEC = Schema.EMPTY
            .objects(
                    1,
                    "volumes",
                    Schema.EMPTY.embed(
                            2,
                            Schema.EMPTY
                                    .object(1, "hostPath", Schema.EMPTY)
                                    .object(2, "emptyDir", Schema.EMPTY)
                                    .object(16, "downwardAPI", Schema.EMPTY)
                                    .object(30, "image", Schema.EMPTY)))
            .objects(2, "containers", CONTAINER)
            .flag(12, "hostPID")
            .flag(13, "hostIPC")
            .object(
                    14,
                    "securityContext",
                    Schema.EMPTY
                            .object(1, "seLinuxOptions", LABELS)
                            .integer(2, "runAsUser")
                            .flag(3, "runAsNonRoot")
                            .objects(7, "sysctls", Schema.EMPTY.text(1, "name"))
                            .object(8, "windowsOptions", WINDOWS_OPTIONS)
                            .object(10, "seccompProfile", PROFILE)
                            .object(11, "appArmorProfile", PROFILE))
            .objects(20, "initContainers", CONTAINER)
            .object(36, "os", Schema.EMPTY.text(1, "name"))
            .flag(37, "hostUsers");

    private static final List<String> SAFE_VOLUMES = List.of(
            "projected",
            "configMap",
            "secret",
            "emptyDir",
            "persistentVolumeClaim",
            "downwardAPI",
            "ephemeral",
            "csi",
            "image");
    private static final String BIND = "NET_BIND_SERVICE";
    private static final Set<String> DEFAULT_CAPABILITIES = Set.of(
            "AUDIT_WRITE",
            "CHOWN",
            "DAC_OVERRIDE",
            "FOWNER",
            "FSETID",
            "KILL",
            "MKNOD",
            BIND,
            "SETFCAP",
            "SETGID",
            "SETPCAP",
            "SETUID",
            "SYS_CHROOT");

    private final Set<SecurityViolation> found = EnumSet.noneOf(SecurityViolation.class);
    private final Fields pod;
    private final boolean windows;
    private final boolean userNamespace;

    private SecurityDecoder(Fields spec) {
        pod = spec.object("securityContext");
        windows = spec.object("os").text("name").equals("windows");
        userNamespace = spec.has("hostUsers") && !spec.flag("hostUsers");
    }

    static Set<SecurityViolation> violations(Fields spec) {
        SecurityDecoder decoder = new SecurityDecoder(spec);
        decoder.checkPod(spec);
        return decoder.found;
    }

    private void checkPod(Fields spec) {
        note(
                SecurityViolation.HOST_NAMESPACES,
                spec.flag("hostNetwork") || spec.flag("hostPID") || spec.flag("hostIPC"));
        for (Fields volume : spec.objects("volumes")) {
            if (SAFE_VOLUMES.stream().noneMatch(volume::has)) {
                found.add(volume.has("hostPath") ? SecurityViolation.HOST_PATH : SecurityViolation.VOLUME_TYPE);
            }
        }
        pod.objects("sysctls").forEach(sysctl -> checkSysctl(sysctl.text("name")));
        checkContext(pod);
        spec.objects("initContainers").forEach(this::checkContainer);
        spec.objects("containers").forEach(this::checkContainer);
    }

    private void checkSysctl(String name) {
        switch (name) {
            case "kernel.shm_rmid_forced",
                    "net.ipv4.ip_local_port_range",
                    "net.ipv4.tcp_syncookies",
                    "net.ipv4.ping_group_range",
                    "net.ipv4.ip_unprivileged_port_start" -> {}
            case "net.ipv4.ip_local_reserved_ports" -> found.add(SecurityViolation.SYSCTL_BEFORE_27);
            case "net.ipv4.tcp_keepalive_time",
                    "net.ipv4.tcp_fin_timeout",
                    "net.ipv4.tcp_keepalive_intvl",
                    "net.ipv4.tcp_keepalive_probes" -> found.add(SecurityViolation.SYSCTL_BEFORE_29);
            case "net.ipv4.tcp_rmem", "net.ipv4.tcp_wmem" -> found.add(SecurityViolation.SYSCTL_BEFORE_32);
            case "net.ipv4.tcp_slow_start_after_idle", "net.ipv4.tcp_notsent_lowat" ->
                found.add(SecurityViolation.SYSCTL_BEFORE_37);
            default -> found.add(SecurityViolation.SYSCTL);
        }
    }

    /** What a pod's security context and a container's have in common. */
    private void checkContext(Fields context) {
        note(SecurityViolation.HOST_PROCESS, context.object("windowsOptions").flag("hostProcess"));
        note(
                SecurityViolation.APP_ARMOR,
                context.object("appArmorProfile").text("type").equals("Unconfined"));
        note(
                SecurityViolation.SECCOMP,
                context.object("seccompProfile").text("type").equals("Unconfined"));
        noteRoot(SecurityViolation.ROOT_USER, context.number("runAsUser", -1) == 0);
        noteRoot(SecurityViolation.MAY_BE_ROOT, context.has("runAsNonRoot") && !context.flag("runAsNonRoot"));
        Fields labels = context.object("seLinuxOptions");
        note(
                SecurityViolation.SE_LINUX,
                !labels.text("user").isEmpty() || !labels.text("role").isEmpty());
        switch (labels.text("type")) {
            case "", "container_t", "container_init_t", "container_kvm_t" -> {}
            case "container_engine_t" -> found.add(SecurityViolation.SE_LINUX_ENGINE);
            default -> found.add(SecurityViolation.SE_LINUX);
        }
    }

    private void checkContainer(Fields container) {
        Fields context = container.object("securityContext");
        checkContext(context);
        note(SecurityViolation.PRIVILEGED, context.flag("privileged"));
        if (!context.text("procMount", "Default").equals("Default")) {
            found.add(userNamespace ? SecurityViolation.PROC_MOUNT_IN_USER_NAMESPACE : SecurityViolation.PROC_MOUNT);
            found.add(SecurityViolation.RESTRICTED_PROC_MOUNT);
        }
        Fields capabilities = context.object("capabilities");
        for (String added : capabilities.texts("add")) {
            note(SecurityViolation.CAPABILITIES, !DEFAULT_CAPABILITIES.contains(added));
            noteLinux(SecurityViolation.KEPT_CAPABILITIES, !added.equals(BIND));
        }
        noteLinux(
                SecurityViolation.KEPT_CAPABILITIES, !capabilities.texts("drop").contains("ALL"));
        noteLinux(
                SecurityViolation.PRIVILEGE_ESCALATION,
                !context.has("allowPrivilegeEscalation") || context.flag("allowPrivilegeEscalation"));
        noteLinux(SecurityViolation.NO_SECCOMP, !context.has("seccompProfile") && !pod.has("seccompProfile"));
        noteRoot(SecurityViolation.MAY_BE_ROOT, !context.has("runAsNonRoot") && !pod.has("runAsNonRoot"));
        for (Fields port : container.objects("ports")) {
            note(SecurityViolation.HOST_PORT, port.integer("hostPort", 0) != 0);
        }
        checkHandler(container, "livenessProbe");
        checkHandler(container, "readinessProbe");
        checkHandler(container, "startupProbe");
        checkHandler(container.object("lifecycle"), "postStart");
        checkHandler(container.object("lifecycle"), "preStop");
    }

    private void checkHandler(Fields parent, String field) {
        if (parent.has(field)) {
            Fields handler = parent.object(field);
            note(
                    SecurityViolation.PROBE_HOST,
                    !handler.object("httpGet").text("host").isEmpty()
                            || !handler.object("tcpSocket").text("host").isEmpty());
        }
    }

    private void noteLinux(SecurityViolation violation, boolean holds) {
        note(windows ? SecurityViolation.WINDOWS : violation, holds);
    }

    private void noteRoot(SecurityViolation violation, boolean holds) {
        note(userNamespace ? SecurityViolation.ROOT_IN_USER_NAMESPACE : violation, holds);
    }

    private void note(SecurityViolation violation, boolean holds) {
        if (holds) {
            found.add(violation);
        }
    }
}
