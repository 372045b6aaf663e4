package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import org.jspecify.annotations.Nullable;

/** Notes the kinds that a file's text names as it passes, which can be told even of a file that does not parse. */
final class KindsInText extends Reader {
    private static final Pattern KIND =
            Pattern.compile("\\bkind[\"']?:\\s{0,8}[\"']?([A-Z]\\w{0,62}+)(?=\\W)|\\bitems[\"']?:");

    /** troubleshoot.sh gives each custom resource a file or a folder of its own, named as its definition is. */
    private static final Pattern CUSTOM_RESOURCE =
            Pattern.compile("(?s)(?:.*/)?custom-resources/([a-z0-9-]+\\.[a-z0-9.-]+?)(?:/[^/]+)?\\.(?:ya?ml|json)");

    private static final int LONGEST_MATCH = 96;

    private final Reader text;
    private String tail = "";
    private boolean namesReadKind;
    private boolean namesOtherKind;
    private boolean namesList;
    private boolean hasItems;

    KindsInText(Reader text) {
        this.text = text;
    }

    @Override
    public int read(char[] buffer, int start, int length) throws IOException {
        int read = text.read(buffer, start, length);
        if (read > 0 && !namesReadKind) {
            String seen = tail + new String(buffer, start, read);
            KIND.matcher(seen).results().forEach(match -> note(match.group(1)));
            tail = seen.substring(Math.max(0, seen.length() - LONGEST_MATCH));
        }
        return read;
    }

    private void note(@Nullable String kind) {
        if (kind == null) {
            hasItems = true;
            return;
        }
        String item = kind.endsWith("List") ? kind.substring(0, kind.length() - "List".length()) : kind;
        namesList |= !item.equals(kind);
        namesReadKind |= ApiResource.of("", item) != null;
        namesOtherKind |= !item.isEmpty();
    }

    /** Reads the rest, and says whether the file at this path may hold an object of a kind that is read. */
    boolean mayHoldReadKind(String path) throws IOException {
        Matcher custom = CUSTOM_RESOURCE.matcher(path);
        if (custom.matches()) {
            return Stream.of(ApiResource.values())
                    .anyMatch(resource -> custom.group(1).equals(resource.plural() + "." + resource.group()));
        }
        transferTo(Writer.nullWriter());
        // kubectl prints a list's kind last, so a list without one was cut, and anything may have followed.
        return namesReadKind || !namesOtherKind || (hasItems && !namesList);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
