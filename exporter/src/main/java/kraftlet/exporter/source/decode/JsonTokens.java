package kraftlet.exporter.source.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import kraftlet.exporter.model.Text;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** Tokens of JSON, from Jackson's streaming parser. */
public final class JsonTokens implements Tokens, AutoCloseable {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.DEPTH)
                    .maxStringLength(Limits.OBJECT_SIZE)
                    .maxNameLength(Limits.OBJECT_SIZE)
                    .maxNumberLength(Limits.OBJECT_SIZE)
                    .build())
            // Label and managedFields keys are endless, and each new one would make a parser copy the table of names.
            .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build();

    private final JsonParser parser;

    public JsonTokens(byte[] bytes, int offset, int length) {
        // Without a table of names Jackson parses characters, and a string is the cheapest way to them.
        parser = FACTORY.createParser(ObjectReadContext.empty(), new String(bytes, offset, length, UTF_8));
    }

    public JsonTokens(Reader reader) {
        parser = FACTORY.createParser(ObjectReadContext.empty(), reader);
    }

    @Override
    public Token next() {
        try {
            JsonToken token = parser.nextToken();
            if (token == null) {
                return Token.END_OF_INPUT;
            }
            return switch (token) {
                case START_OBJECT -> Token.OBJECT;
                case START_ARRAY -> Token.ARRAY;
                case END_OBJECT, END_ARRAY -> Token.END;
                case VALUE_NULL -> Token.NULL;
                default -> Token.TEXT;
            };
        } catch (JacksonException e) {
            throw broken(e);
        }
    }

    @Override
    public String text() {
        try {
            return parser.getString();
        } catch (JacksonException e) {
            throw broken(e);
        }
    }

    @Override
    public boolean isQuoted() {
        return parser.currentToken() == JsonToken.VALUE_STRING;
    }

    @Override
    public void skipValue() {
        try {
            parser.nextToken();
            parser.skipChildren();
        } catch (JacksonException e) {
            throw broken(e);
        }
    }

    @Override
    public int line() {
        return parser.currentLocation().getLineNr();
    }

    /** What the parser has taken from its reader and not yet used. */
    public String unused() {
        StringWriter rest = new StringWriter();
        parser.releaseBuffered(rest);
        return rest.toString();
    }

    private SyntaxException broken(JacksonException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof UnexpectedEndOfInputException || message.startsWith("Unexpected end-of-input")) {
            return new SyntaxException(line(), "the JSON is cut short");
        }
        if (e instanceof JacksonIOException && e.getCause() instanceof IOException cause) {
            throw new UncheckedIOException(cause);
        }
        if (e instanceof StreamConstraintsException) {
            return new SyntaxException(line(), message.contains("nesting") ? Limits.TOO_DEEP : Limits.TOO_LARGE);
        }
        return new SyntaxException(
                line(),
                "not valid JSON: "
                        + (message.startsWith("Unrecognized token")
                                ? "a word without quotes"
                                : Text.clip(message, 160)));
    }

    @Override
    public void close() {
        parser.close();
    }
}
