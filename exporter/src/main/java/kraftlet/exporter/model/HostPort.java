package kraftlet.exporter.model;

/** A port that a pod takes on its node. */
public record HostPort(String address, String protocol, int port) {
    public static final String ANY_ADDRESS = "0.0.0.0";

    public boolean conflictsWith(HostPort other) {
        return port == other.port
                && protocol.equals(other.protocol)
                && (address.equals(other.address) || address.equals(ANY_ADDRESS) || other.address.equals(ANY_ADDRESS));
    }

    @Override
    public String toString() {
        return (address.equals(ANY_ADDRESS) ? "" : address + ":") + port + "/" + protocol;
    }
}
