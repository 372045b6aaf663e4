package kraftlet.exporter.model;

/** A way to break the Pod Security Standards, with the minor versions of the standards that forbid it. */
public enum SecurityViolation {
    HOST_NAMESPACES(Level.BASELINE, 0, "hostNetwork, hostPID or hostIPC"),
    PRIVILEGED(Level.BASELINE, 0, "a privileged container"),
    HOST_PROCESS(Level.BASELINE, 0, "a Windows hostProcess"),
    HOST_PATH(Level.BASELINE, 0, "a hostPath volume"),
    HOST_PORT(Level.BASELINE, 0, "a hostPort"),
    PROBE_HOST(Level.BASELINE, 34, "a probe or hook with a host"),
    CAPABILITIES(Level.BASELINE, 0, "capabilities beyond the default ones"),
    APP_ARMOR(Level.BASELINE, 0, "an unconfined AppArmor profile"),
    SECCOMP(Level.BASELINE, 19, "an unconfined seccompProfile"),
    SE_LINUX(Level.BASELINE, 0, "seLinuxOptions with a user, a role or another type"),
    SE_LINUX_ENGINE(Level.BASELINE, 0, 31, "the SELinux type container_engine_t"),
    PROC_MOUNT(Level.BASELINE, 0, "an unmasked procMount"),
    PROC_MOUNT_IN_USER_NAMESPACE(Level.BASELINE, 0, 35, "an unmasked procMount"),
    SYSCTL(Level.BASELINE, 0, "an unsafe sysctl"),
    SYSCTL_BEFORE_27(Level.BASELINE, 0, 27, "a sysctl that is allowed from v1.27"),
    SYSCTL_BEFORE_29(Level.BASELINE, 0, 29, "a sysctl that is allowed from v1.29"),
    SYSCTL_BEFORE_32(Level.BASELINE, 0, 32, "a sysctl that is allowed from v1.32"),
    SYSCTL_BEFORE_37(Level.BASELINE, 0, 37, "a sysctl that is allowed from v1.37"),
    VOLUME_TYPE(Level.RESTRICTED, 0, "a volume of a restricted type"),
    RESTRICTED_PROC_MOUNT(Level.RESTRICTED, 35, "an unmasked procMount"),
    PRIVILEGE_ESCALATION(Level.RESTRICTED, 8, "a container without allowPrivilegeEscalation: false"),
    KEPT_CAPABILITIES(
            Level.RESTRICTED, 22, "a container that does not drop ALL capabilities, or adds any but NET_BIND_SERVICE"),
    NO_SECCOMP(Level.RESTRICTED, 19, "a container without a seccompProfile"),
    WINDOWS(Level.RESTRICTED, 8, 25, "a Windows pod without the Linux restrictions"),
    MAY_BE_ROOT(Level.RESTRICTED, 0, "a container without runAsNonRoot: true"),
    ROOT_USER(Level.RESTRICTED, 23, "runAsUser: 0"),
    ROOT_IN_USER_NAMESPACE(Level.RESTRICTED, 0, 35, "a container that may run as root");

    /** The most permissive first. */
    public enum Level implements Labelled {
        PRIVILEGED,
        BASELINE,
        RESTRICTED
    }

    private final Level level;
    private final int since;
    private final int until;
    private final String what;

    SecurityViolation(Level level, int since, String what) {
        this(level, since, Integer.MAX_VALUE, what);
    }

    SecurityViolation(Level level, int since, int until, String what) {
        this.level = level;
        this.since = since;
        this.until = until;
        this.what = what;
    }

    public boolean isForbidden(Level enforced, int minorVersion) {
        return enforced.compareTo(level) >= 0 && minorVersion >= since && minorVersion < until;
    }

    /** What the pod has, as a noun. */
    public String what() {
        return what;
    }
}
