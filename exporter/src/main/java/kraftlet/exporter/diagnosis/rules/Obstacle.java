package kraftlet.exporter.diagnosis.rules;

/** What stands in a subject's way, as far as the evidence says. It is a fact, and not yet anybody's fault. */
public enum Obstacle {
    /** A node, its container runtime, its network or its disk. */
    NODE,
    /** A storage or device driver, or a provisioner. */
    DRIVER,
    /** There is no node that is fit for work and has room. */
    CAPACITY,
    /** A controller, a provider or the default scheduler does not do its part. */
    CONTROLLER,
    /** An admission webhook that cannot be called. */
    WEBHOOK,
    /** The way to the image's registry. */
    REGISTRY,
    /** An image whose name is wrong, or that does not exist. */
    IMAGE_NAME,
    /** A registry that denies the pull. */
    IMAGE_ACCESS,
    /** A container's own command, user, settings, probe or hook. */
    PROGRAM,
    /** A limit that the pod sets for itself. */
    LIMIT,
    /** A size beyond every suitable node, and beyond every size of the runtime. */
    SIZE,
    /** A Secret or a ConfigMap that does not exist. */
    DATA,
    /** A key that a Secret or a ConfigMap does not have. */
    KEY,
    /** A quota, a LimitRange, Pod Security, a missing ServiceAccount, or a request that is not valid. */
    POLICY,
    /** Something that the pod's spec asks for, and that nothing serves or allows: a label, a claim, a partner, a gate. */
    DEMAND,
    /** The node has said nothing. */
    SILENCE,
    /** What is said could mean either side, or could not be read. */
    UNCLEAR
}
