package kraftlet.exporter.source.decode;

import org.jspecify.annotations.Nullable;

/** A stream of JSON or YAML, one token at a time. Every scalar is text: the field that holds it decides its type. */
public interface Tokens {
    enum Token {
        OBJECT,
        ARRAY,
        /** Closes an object or an array. */
        END,
        /** A scalar or a field's name. */
        TEXT,
        NULL,
        END_OF_INPUT
    }

    Token next();

    /** The next field's name, or null at the end of the object. */
    default @Nullable String nextName() {
        return switch (next()) {
            case END -> null;
            case TEXT, NULL -> text();
            default ->
                throw new SyntaxException(
                        line(), "a field's name is not text; if this is a template's {{ }}, render it first");
        };
    }

    /** The text of the last token. */
    String text();

    /** Whether the last scalar is text whatever it looks like, as one in quotes is. */
    boolean isQuoted();

    /** Passes over the next value, whatever it is. */
    void skipValue();

    /** The line of the last token, from 1. */
    int line();
}
