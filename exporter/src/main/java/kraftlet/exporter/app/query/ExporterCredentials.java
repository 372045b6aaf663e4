package kraftlet.exporter.app.query;

/**
 * What a running exporter asks of a client. Whatever is not set is empty.
 *
 * @param ca the PEM certificates to trust in place of the system's
 * @param tlsName the name that the exporter's certificate must have, in place of the URL's host
 * @param unverified whether any certificate will do, as for an exporter that signs its own
 */
public record ExporterCredentials(
        String ca,
        String certificate,
        String key,
        String tlsName,
        boolean unverified,
        String user,
        String password,
        String token) {
    public static final String PASSWORD_VARIABLE = "KRAFTLET_EXPORTER_PASSWORD";
    public static final String TOKEN_VARIABLE = "KRAFTLET_EXPORTER_TOKEN";

    boolean usesTls() {
        return unverified || !(ca.isEmpty() && certificate.isEmpty() && tlsName.isEmpty());
    }

    @Override
    public String toString() {
        return "ExporterCredentials[secrets withheld]";
    }
}
