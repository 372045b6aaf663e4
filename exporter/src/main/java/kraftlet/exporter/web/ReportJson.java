package kraftlet.exporter.web;

import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.function.Consumer;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.Selection;
import kraftlet.exporter.model.NodeState;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** The report as JSON, for the API and for {@code explain}. */
public final class ReportJson {
    // Plain ASCII is safe to print on a terminal, whatever the cluster's text holds.
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private static final ObjectWriteContext INDENTED = new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator("");
            return new DefaultPrettyPrinter(separators).withArrayIndenter(new DefaultIndenter());
        }
    };

    private ReportJson() {}

    public static byte[] report(Report report, Selection selection) {
        return write(report, json -> {
            json.writeNumberProperty("omitted", selection.omitted());
            runtimes(json, report);
            array(json, "findings", selection.findings(), finding -> finding(json, finding, report.time()));
            array(json, "sources", report.sources().entrySet(), source -> {
                json.writeStringProperty("resource", source.getKey().plural());
                json.writeStringProperty("state", source.getValue().state().label());
                json.writeNumberProperty("ageSeconds", report.ageSeconds(source.getValue()));
            });
            json.writeArrayPropertyStart("notes");
            report.notes().forEach(json::writeString);
            json.writeEndArray();
        });
    }

    static byte[] runtimes(Report report) {
        return write(report, json -> runtimes(json, report));
    }

    static byte[] error(String message) {
        return object(json -> json.writeStringProperty("error", message));
    }

    private static byte[] write(Report report, Consumer<JsonGenerator> rest) {
        return object(json -> {
            json.writeStringProperty("time", time(report.time()));
            json.writeBooleanProperty("stale", report.isStale());
            rest.accept(json);
        });
    }

    private static byte[] object(Consumer<JsonGenerator> fields) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = FACTORY.createGenerator(INDENTED, out)) {
            json.writeStartObject();
            fields.accept(json);
            json.writeEndObject();
            json.writeRaw('\n');
        }
        return out.toByteArray();
    }

    private static void runtimes(JsonGenerator json, Report report) {
        array(json, "runtimes", report.runtimes(), runtime -> {
            json.writeStringProperty("name", runtime.name());
            json.writeBooleanProperty("available", runtime.isAvailable());
            json.writeObjectPropertyStart("nodes");
            for (NodeState state : NodeState.values()) {
                json.writeNumberProperty(state.label(), runtime.count(state));
            }
            json.writeEndObject();
        });
    }

    private static void finding(JsonGenerator json, Finding finding, Instant now) {
        json.writeStringProperty("subject", finding.subject().label());
        json.writeStringProperty("kind", finding.kind());
        json.writeStringProperty("namespace", finding.key().namespace());
        json.writeStringProperty("name", finding.key().name());
        json.writeNumberProperty("pods", finding.pods().size());
        if (finding.owner() != null) {
            json.writeStringProperty("runtime", finding.owner().runtime());
            json.writeStringProperty("project", finding.owner().project());
        }
        json.writeStringProperty("state", finding.cause().state().label());
        json.writeStringProperty("cause", finding.cause().label());
        json.writeStringProperty("fault", finding.cause().fault());
        json.writeStringProperty("detail", finding.words().detail());
        json.writeStringProperty("since", time(finding.since()));
        json.writeNumberProperty("durationSeconds", finding.durationSeconds(now));
        json.writeStringProperty("explanation", finding.words().explanation());
        json.writeStringProperty("remedy", finding.words().remedy());
        if (finding.owner() != null) {
            json.writeStringProperty("consumerMessage", finding.cause().consumerMessage());
        }
        json.writeStringProperty("schedulerMessage", finding.schedulerMessage());
        array(json, "steps", finding.steps(), step -> {
            json.writeStringProperty("step", step.step());
            json.writeNumberProperty("remaining", step.remaining());
            if (!step.note().isEmpty()) {
                json.writeStringProperty("note", step.note());
            }
        });
    }

    private static <T> void array(JsonGenerator json, String name, Collection<T> items, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
