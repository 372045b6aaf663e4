package kraftlet.exporter.monitoring;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;

/** A Markdown page of the repository. */
record Page(Path file) {
    private static final Pattern HEADING = Pattern.compile("^## (.+)$", Pattern.MULTILINE);

    /** A fenced block, and the heading that it stands under. */
    record Block(String heading, String code) {}

    static Page at(String path) {
        return new Page(Repository.path(path));
    }

    static List<Page> runbooks() {
        return in("alerts/runbooks").toList();
    }

    static List<Page> all() {
        return Stream.of("", "docs", "chart", "alerts/runbooks")
                .flatMap(Page::in)
                .toList();
    }

    private static Stream<Page> in(String folder) {
        try (Stream<Path> files = Files.list(Repository.path(folder))) {
            return files.filter(file -> file.toString().endsWith(".md")).sorted().map(Page::new).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String text() {
        return Scratch.read(file);
    }

    List<String> headings() {
        return headings(text());
    }

    private static List<String> headings(String text) {
        return HEADING.matcher(text).results().map(heading -> heading.group(1)).toList();
    }

    List<Block> blocks(String language) {
        String text = text();
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(block -> {
                    List<String> above = headings(text.substring(0, block.start()));
                    return new Block(above.isEmpty() ? "" : above.get(above.size() - 1), block.group(1));
                })
                .toList();
    }

    List<String> queries() {
        return blocks("promql").stream().map(Block::code).toList();
    }

    @Override
    public String toString() {
        return Repository.root().relativize(file).toString();
    }
}
