package kraftlet.exporter.model;

/**
 * Tells whether two specs of a workload differ, without holding what they say. The numbers are keyed, and mean nothing
 * outside this process.
 *
 * @param template of its pod template, with the env values and commands
 * @param fixed of what cannot be changed once it exists
 */
public record Digests(long template, long fixed) {
    public static final Digests UNKNOWN = new Digests(0, 0);

    public boolean isKnown() {
        return !equals(UNKNOWN);
    }
}
