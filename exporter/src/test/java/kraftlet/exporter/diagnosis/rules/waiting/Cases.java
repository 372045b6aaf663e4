package kraftlet.exporter.diagnosis.rules.waiting;

import static kraftlet.exporter.fixtures.Dumps.ago;

import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.testkit.Json;

/** Events, and the text of a finding. An object's uid is its name. */
final class Cases {
    private Cases() {}

    /** An Event that was seen once. */
    static Said normal(String from, String reason, String message, long secondsAgo) {
        return new Said("Normal", from, reason, message, secondsAgo, secondsAgo, 1);
    }

    static Said warning(String from, String reason, String message, long secondsAgo) {
        return new Said("Warning", from, reason, message, secondsAgo, secondsAgo, 1);
    }

    record Said(String type, String from, String reason, String message, long first, long last, int count) {
        Said repeatedSince(long secondsAgo) {
            return new Said(type, from, reason, message, secondsAgo, last, 3);
        }

        String about(String kind, String name) {
            return """
                    {kind: Event, metadata: {namespace: apps, name: %s.%s.%d}, \
                    involvedObject: {kind: %s, namespace: apps, name: %1$s, uid: %1$s}, type: %s, reason: %2$s, \
                    message: %s, source: {component: '%s'}, firstTimestamp: %s, lastTimestamp: %s, count: %d}""".formatted(
                            name, reason, last, kind, type, Json.tree(message), from, ago(first), ago(last), count);
        }
    }

    static String text(Finding finding) {
        Words words = finding.words();
        return words.detail() + " " + words.explanation() + " " + words.remedy();
    }
}
