package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.NOW;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.Json;
import tools.jackson.databind.JsonNode;

/** A folder of dumps, with what each should give in its expected.yml. */
record Cases(Path folder) {
    List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".yaml"))
                    .map(name -> name.replace(".yaml", ""))
                    .sorted()
                    .toList();
        }
    }

    JsonNode expected() throws IOException {
        return Json.yaml(Files.readString(folder.resolve("expected.yml")));
    }

    /** At the case's own time, if it names one. */
    Report judge(String name) throws IOException {
        Instant at = Instant.parse(expected().get(name).path("at").asString(NOW.toString()));
        return Diagnosis.DEFAULT.report(
                DumpReader.read(folder.resolve(name + ".yaml")).snapshot(at), at);
    }
}
