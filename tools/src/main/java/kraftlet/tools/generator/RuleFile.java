package kraftlet.tools.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;

/** The rule file, from alerts/src. */
final class RuleFile {
    private static final String HEADER = "# Generated from alerts/src by scripts/generate.\n#\n";

    private RuleFile() {}

    static String withDefaults() {
        return HEADER + expand(Sources.settings());
    }

    /** For the chart: each setting is a placeholder, and the defaults follow the rules. */
    static String withPlaceholders() {
        Map<String, String> placeholders = new LinkedHashMap<>(Sources.settings());
        placeholders.replaceAll((name, value) -> "<<" + name + ">>");
        String defaults = Sources.settings().entrySet().stream()
                .map(setting -> "  %s: \"%s\"\n".formatted(setting.getKey(), setting.getValue()))
                .collect(joining());
        return HEADER + expand(placeholders) + "\nsettings:\n" + defaults;
    }

    private static String expand(Map<String, String> settings) {
        Pieces pieces = Sources.queries().with(settings).with(Sources.pieces("alerts/src/texts.yaml"));
        return pieces.with("consumerMessages", none -> consumerMessages())
                .with(
                        "include",
                        name -> pieces.expand(Sources.text("alerts/src/rules/" + name.get(0) + ".yaml"))
                                .strip())
                .expand(Sources.text("alerts/src/rules.yaml"));
    }

    /** A line per cause with the diagnosis's sentence, after one for `cause/fault` where another fault's differs. */
    private static String consumerMessages() {
        List<String> lines = new ArrayList<>();
        for (Cause cause : Cause.values()) {
            String platform = cause.consumerMessage(Fault.PLATFORM);
            for (Fault fault : Fault.values()) {
                if (!cause.consumerMessage(fault).equals(platform)) {
                    lines.add(cause.label() + "/" + fault.label() + ": " + cause.consumerMessage(fault));
                }
            }
            lines.add(cause.label() + ": " + platform);
        }
        return String.join("\n", lines);
    }
}
