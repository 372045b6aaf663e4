package kraftlet.exporter.diagnosis.blame;

import kraftlet.exporter.report.Fault;
import org.jspecify.annotations.Nullable;

/**
 * Whose fault something is.
 *
 * @param reason why, in one sentence
 * @param shared what witnesses show to be the culprit, if they do
 */
public record Ruling(Fault fault, String reason, @Nullable Shared shared) {
    /** Something that the failures of several projects have in common. */
    public record Shared(Type type, String name) {
        public enum Type {
            NODE("node"),
            REGISTRY("registry"),
            RUNTIME_CLASS("RuntimeClass");

            private final String noun;

            Type(String noun) {
                this.noun = noun;
            }
        }

        @Override
        public String toString() {
            return type.noun + " " + name;
        }
    }

    static Ruling platform(String reason) {
        return new Ruling(Fault.PLATFORM, reason, null);
    }

    static Ruling tenant(String reason) {
        return new Ruling(Fault.TENANT, reason, null);
    }

    static Ruling unknown(String reason) {
        return new Ruling(Fault.UNKNOWN, reason, null);
    }
}
