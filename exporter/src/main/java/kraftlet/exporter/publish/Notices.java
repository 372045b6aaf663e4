package kraftlet.exporter.publish;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Tenancy;

/** Decides what each owner is to be told: that an instance is stuck and, once they know that, that it runs again. */
final class Notices {
    /** After this long the warning has expired, and there is nothing left to take back. */
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private record Warned(String project, Instant at) {}

    private final Map<ObjectRef, Warned> warned = new HashMap<>();

    /** All that hold now: the warnings in the findings' order, then the recoveries. */
    List<Notice> of(List<Finding> findings, Inventory inventory, Instant now) {
        Map<ObjectRef, Finding> stuck = new LinkedHashMap<>();
        findings.stream().filter(one -> one.tenancy() != null).forEach(one -> stuck.putIfAbsent(one.ref(), one));
        warned.values().removeIf(one -> now.isAfter(one.at.plus(LONGEST_WAIT)));
        Set<ObjectRef> subjects = new HashSet<>(stuck.keySet());
        subjects.addAll(warned.keySet());
        Map<ObjectRef, Recipient> recipients = Recipient.of(subjects, inventory);
        List<Notice> notices = new ArrayList<>();
        stuck.forEach((subject, finding) -> {
            Recipient recipient = recipients.get(subject);
            Tenancy owner = finding.tenancy();
            if (recipient != null && owner != null && finding.grounds().diagnosed()) {
                notices.add(
                        new Notice(subject, recipient, owner.project(), Notice.Wording.of(finding), finding.since()));
            }
        });
        warned.forEach((subject, warning) -> {
            Recipient recipient = recipients.get(subject);
            // A finding also ends when its instance is deleted or scaled down, and that is no recovery.
            if (recipient != null && recipient.runs() && !stuck.containsKey(subject)) {
                notices.add(new Notice(subject, recipient, warning.project, Notice.Wording.RECOVERED, now));
            }
        });
        return notices;
    }

    void written(Notice notice, Instant now) {
        if (notice.wording().equals(Notice.Wording.RECOVERED)) {
            warned.remove(notice.subject());
        } else {
            warned.put(notice.subject(), new Warned(notice.project(), now));
        }
    }
}
