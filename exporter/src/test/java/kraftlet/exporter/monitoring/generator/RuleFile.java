package kraftlet.exporter.monitoring.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.diagnosis.Cause;
import kraftlet.exporter.diagnosis.Fault;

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

    /** The diagnosis's sentence for the template's $cause and $tenant. A cause from a newer exporter gets a plain one. */
    private static String consumerMessages() {
        List<String> branches = new ArrayList<>();
        for (Cause cause : Cause.values()) {
            String platform = cause.consumerMessage(Fault.PLATFORM);
            String tenant = cause.consumerMessage(Fault.TENANT);
            if (!tenant.equals(platform)) {
                branches.add("if and $tenant (eq $cause \"%s\") }} %s".formatted(cause.label(), tenant));
            }
            branches.add("if eq $cause \"%s\" }} %s".formatted(cause.label(), platform));
        }
        return "{{- " + String.join("\n{{- else ", branches) + "\n{{- else }} Your instance is stuck.\n{{- end }}";
    }
}
