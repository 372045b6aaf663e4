package kraftlet.exporter.render;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.ByteArrayOutputStream;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Views as JSON, and back. A null field is left out, and a field that only a newer exporter knows is ignored. */
public final class Json {
    /** The body of every error of the API. */
    public record Failure(String error) {}

    private static final JsonMapper MAPPER = JsonMapper.builder()
            // Plain ASCII is safe to print on a terminal, whatever the cluster's text holds.
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .defaultPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withArrayIndenter(new DefaultIndenter()))
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private Json() {}

    /** Indented ASCII that ends in a newline. */
    public static byte[] write(Object view) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        MAPPER.writeValue(out, view);
        out.write('\n');
        return out.toByteArray();
    }

    /** Throws {@link BadInputException} if the bytes are not such a view. */
    public static <T> T read(byte[] json, Class<T> type) {
        try {
            @Nullable T view = MAPPER.readValue(json, type);
            if (view == null) {
                throw new BadInputException("the answer is empty");
            }
            return view;
        } catch (JacksonException e) {
            throw new BadInputException("the answer is not kraftlet-exporter's JSON", e);
        }
    }
}
