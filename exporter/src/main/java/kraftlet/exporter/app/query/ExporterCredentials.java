package kraftlet.exporter.app.query;

/**
 * What a running exporter's web configuration asks of a client. Whatever is not set is empty.
 *
 * @param ca the PEM certificates to trust in place of the system's
 * @param tlsName the name that the exporter's certificate must have, in place of the URL's host
 */
public record ExporterCredentials(
        String ca, String certificate, String key, String tlsName, String user, String password) {
    public static final String PASSWORD_VARIABLE = "KRAFTLET_EXPORTER_PASSWORD";

    boolean usesTls() {
        return !(ca.isEmpty() && certificate.isEmpty() && tlsName.isEmpty());
    }

    @Override
    public String toString() {
        return "ExporterCredentials[secrets withheld]";
    }
}
