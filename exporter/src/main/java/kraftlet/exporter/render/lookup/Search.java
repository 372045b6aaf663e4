package kraftlet.exporter.render.lookup;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Tenancy;

/**
 * The words of the search box, all of which a finding must have, without regard to case. A word that is the whole of a
 * name or value of some finding matches only as a whole, so {@code web-1} does not find {@code web-10}.
 *
 * @param partial the other words, which match inside names and values
 */
public record Search(List<String> exact, List<String> partial) implements Predicate<Finding> {
    private static final int MOST_WORDS = 10;

    public static Search of(String text, List<Finding> findings) {
        List<String> exact = new ArrayList<>();
        List<String> partial = new ArrayList<>();
        Stream.of(text.toLowerCase(Locale.ROOT).split("(?U)\\s+", -1))
                .filter(word -> !word.isEmpty())
                .distinct()
                .limit(MOST_WORDS)
                .forEach(word ->
                        (findings.stream().anyMatch(finding -> has(finding, word)) ? exact : partial).add(word));
        return new Search(exact, partial);
    }

    @Override
    public boolean test(Finding finding) {
        return exact.stream().allMatch(word -> has(finding, word))
                && partial.stream()
                        .allMatch(word -> terms(finding)
                                .anyMatch(term -> term.toLowerCase(Locale.ROOT).contains(word)));
    }

    private static boolean has(Finding finding, String word) {
        return terms(finding).anyMatch(word::equalsIgnoreCase);
    }

    private static Stream<String> terms(Finding finding) {
        String namespace = finding.key().namespace();
        List<String> terms = new ArrayList<>(List.of(
                finding.key().toString(),
                namespace,
                finding.key().name(),
                finding.kind(),
                finding.cause().label(),
                finding.state().label(),
                finding.fault().label(),
                finding.words().detail()));
        Tenancy owner = finding.tenancy();
        if (owner != null) {
            terms.addAll(List.of(
                    owner.project(), owner.runtime(), owner.location(), owner.workload(), owner.upstreamNamespace()));
        }
        terms.addAll(finding.replicas().nodes());
        if (finding.grounds().causedBy() != null) {
            terms.add(finding.grounds().causedBy().key().toString());
        }
        for (String pod : finding.pods()) {
            terms.add(pod);
            terms.add(namespace + "/" + pod);
        }
        return terms.stream();
    }
}
