package kraftlet.exporter.render;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A piece of a remedy: prose, or a command that must reach the clipboard whole. */
public record Passage(String text, boolean command) {
    /** In backticks, or after a colon at the very end. */
    private static final Pattern COMMAND = Pattern.compile("`(kubectl [^`]+)`[.,;:]? ?|(?<=: )(kubectl [^`]*[^.`])$");

    public static List<Passage> of(String remedy) {
        List<Passage> passages = new ArrayList<>();
        Matcher command = COMMAND.matcher(remedy);
        int from = 0;
        while (command.find()) {
            passages.add(new Passage(remedy.substring(from, command.start()).strip(), false));
            passages.add(new Passage(command.group(command.group(1) == null ? 2 : 1), true));
            from = command.end();
        }
        passages.add(new Passage(remedy.substring(from).strip(), false));
        passages.removeIf(passage -> passage.text.isEmpty());
        return passages;
    }
}
