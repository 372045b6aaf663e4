package kraftlet.exporter.model;

/** A node's taint. */
public record Taint(String key, String value, String effect) {
    public static final String NOT_READY = "node.kubernetes.io/not-ready";
    public static final String UNREACHABLE = "node.kubernetes.io/unreachable";
    public static final Taint CORDON = new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");

    /** PreferNoSchedule only lowers a node's score. */
    public boolean repels() {
        return effect.equals("NoSchedule") || effect.equals("NoExecute");
    }

    public boolean marksControlPlane() {
        return key.equals("node-role.kubernetes.io/control-plane") || key.equals("node-role.kubernetes.io/master");
    }

    public boolean marksNotReady() {
        return key.equals(NOT_READY) || key.equals(UNREACHABLE);
    }

    public boolean marksCordon() {
        return key.equals(CORDON.key);
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
