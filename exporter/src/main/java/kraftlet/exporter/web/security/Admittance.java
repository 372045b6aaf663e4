package kraftlet.exporter.web.security;

/** What the check of a password or a token comes to. */
enum Admittance {
    ACCEPTED,
    /** It is missing or false. */
    REFUSED,
    /** It is true, and its holder lacks the right. */
    FORBIDDEN,
    /** Too many checks are waiting. */
    BUSY,
    /** The API server gave no answer. */
    UNCHECKED
}
