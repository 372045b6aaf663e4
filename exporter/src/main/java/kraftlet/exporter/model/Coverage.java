package kraftlet.exporter.model;

import java.util.List;

/**
 * What a dump covers. A live cluster is covered whole.
 *
 * @param summary one sentence, which every answer from a dump gives; empty for a live cluster
 * @param healthGaps why it cannot show that all is well, a sentence each
 * @param answerGaps why it cannot answer yes to a question, a sentence each
 */
public record Coverage(String summary, List<String> healthGaps, List<String> answerGaps) {
    public static final Coverage WHOLE = new Coverage("", List.of(), List.of());
}
