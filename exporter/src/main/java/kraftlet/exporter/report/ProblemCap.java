package kraftlet.exporter.report;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Bounds a list of problems, of which a tenant can make as many as it has pods. */
public final class ProblemCap {
    private record Share(Finding.Subject subject, Cause cause, Fault fault) {}

    private ProblemCap() {}

    /** At most {@code limit}, in their order. Causes take turns, each giving its worst, so a flood of one hides no other. */
    public static List<Problem> sharedOut(List<Problem> problems, int limit) {
        if (problems.size() <= limit) {
            return problems;
        }
        Map<Share, Integer> taken = new HashMap<>();
        int[] turn = problems.stream()
                .mapToInt(problem ->
                        taken.merge(new Share(problem.subject(), problem.cause(), problem.fault()), 1, Integer::sum))
                .toArray();
        return IntStream.range(0, turn.length)
                .boxed()
                .sorted(Comparator.comparingInt(index -> turn[index]))
                .limit(limit)
                .sorted()
                .map(problems::get)
                .toList();
    }
}
