package kraftlet.exporter.model;

/** A pod's toleration. An empty key or effect stands for any. */
public record Toleration(String key, String operator, String value, String effect) {
    public boolean tolerates(Taint taint) {
        if ((!effect.isEmpty() && !effect.equals(taint.effect())) || (!key.isEmpty() && !key.equals(taint.key()))) {
            return false;
        }
        return switch (operator) {
            case "", "Equal" -> value.equals(taint.value());
            case "Exists" -> true;
            case "Gt" -> Requirement.isGreater(taint.value(), value);
            case "Lt" -> Requirement.isGreater(value, taint.value());
            default -> false;
        };
    }

    @Override
    public int hashCode() {
        return 31 * (31 * KeyedHash.hashCode(key) + KeyedHash.hashCode(value))
                + 31 * operator.hashCode()
                + effect.hashCode();
    }
}
