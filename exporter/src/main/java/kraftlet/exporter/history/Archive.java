package kraftlet.exporter.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.FairShare;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** The problems that have ended, in a fixed amount of memory that is shared out by project. */
final class Archive {
    private static final int MOST = 1000;
    private static final long MOST_BYTES = 3 << 20;

    /** The latest to end first. */
    private List<Occurrence> kept = List.of();

    private @Nullable Instant forgottenUntil;

    void add(List<Occurrence> ended) {
        if (ended.isEmpty()) {
            return;
        }
        List<Occurrence> all = new ArrayList<>(ended);
        all.addAll(kept);
        List<Occurrence> fitting = FairShare.of(all, MOST, Sharing.OCCURRENCES);
        while (fitting.stream().mapToLong(Archive::bytes).sum() > MOST_BYTES) {
            fitting = FairShare.of(fitting, fitting.size() * 19 / 20, Sharing.OCCURRENCES);
        }
        kept = List.copyOf(fitting);
        Set<Occurrence> staying = Collections.newSetFromMap(new IdentityHashMap<>());
        staying.addAll(kept);
        for (Occurrence occurrence : all) {
            Instant end = occurrence.resolved();
            if (end != null && !staying.contains(occurrence)) {
                forgottenUntil = forgottenUntil == null ? end : Times.later(forgottenUntil, end);
            }
        }
    }

    /** On the high side: it takes no string to be shared, and two bytes for each character. */
    private static long bytes(Occurrence occurrence) {
        Occurrence.Description said = occurrence.description();
        Words words = said.words();
        long characters = (long) said.summary().length()
                + said.faultReason().length()
                + words.detail().length()
                + words.explanation().length()
                + words.remedy().length();
        long bytes = 700;
        for (String workload : occurrence.impact().workloads()) {
            characters += 24 + workload.length();
        }
        for (Change change : occurrence.changes()) {
            characters += 200 + change.before().length() + change.after().length();
        }
        for (Occurrence.Share share : occurrence.impact().tenants()) {
            bytes += 72 + share.tenant().length();
        }
        return bytes + 2 * characters;
    }

    List<Occurrence> occurrences() {
        return kept;
    }

    @Nullable
    Instant forgottenUntil() {
        return forgottenUntil;
    }
}
