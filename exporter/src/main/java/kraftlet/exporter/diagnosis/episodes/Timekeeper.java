package kraftlet.exporter.diagnosis.episodes;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.diagnosis.blame.Ruling;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Moment;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import org.jspecify.annotations.Nullable;

/** Carries an episode from one diagnosis to the next: what it shows, whether it is a finding yet, and its two clocks. */
record Timekeeper(Moment moment, Instant instancesSeenUntil, Set<Key> wereSuspended) {
    /** How long an earlier verdict may stand in for attempts that say nothing. After that, they speak for themselves. */
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(10);

    Episode next(@Nullable Episode earlier, Sighting sighting) {
        if (earlier == null || !continues(earlier, sighting)) {
            return open(sighting);
        }
        Episode.Hold hold = hold(earlier, sighting);
        if (hold != null) {
            return new Episode(
                    sighting,
                    earlier.told(),
                    true,
                    earlier.clocks(),
                    true,
                    earlier.graceFrom(),
                    earlier.notBefore(),
                    hold);
        }
        Sighting told = keepsItsWitnesses(earlier, sighting)
                ? sighting.ruled(earlier.told().ruling())
                : sighting;
        Finding.Clocks own = sighting.clocks(moment.now(), instancesSeenUntil);
        Fault fault = told.ruling().fault();
        Episode.Hold ended = earlier.hold();
        Instant turned = ended != null ? ended.since() : moment.noticed(sighting.began(moment.now()));
        Instant notBefore = earlier.fault() == Fault.TENANT && fault != Fault.TENANT ? turned : earlier.notBefore();
        Instant known =
                Times.later(notBefore, ended == null ? own.faultSince() : Times.earlier(own.faultSince(), turned));
        Finding.Clocks clocks = new Finding.Clocks(
                earlier.clocks().since(),
                fault == earlier.fault() ? earlier.clocks().faultSince() : known,
                earlier.clocks().wasRunning());
        boolean retried =
                earlier.retried() || !earlier.latest().isSamePod(sighting.seen().pod());
        boolean shown = earlier.shown()
                || shows(
                        sighting,
                        sighting.verdict().certainty() == Verdict.Certainty.PASSING
                                ? earlier.graceFrom()
                                : clocks.since());
        return new Episode(sighting, told, shown, clocks, retried, earlier.graceFrom(), notBefore, null);
    }

    /** Within the grace, each stage of one pod's start has its own clock. What is no longer wanted has another episode. */
    private static boolean continues(Episode earlier, Sighting sighting) {
        if ((earlier.latest().seen().stage() == Observation.Stage.LEAVING)
                != (sighting.seen().stage() == Observation.Stage.LEAVING)) {
            return false;
        }
        return earlier.shown()
                || earlier.retried()
                || earlier.latest().isSameAttempt(sighting)
                || sighting.seen().instance() != null
                || !earlier.latest().isSamePod(sighting.seen().pod());
    }

    private Episode open(Sighting sighting) {
        Finding.Clocks clocks = sighting.clocks(moment.now(), instancesSeenUntil);
        if (sighting.seen().instance() != null
                && wereSuspended.contains(sighting.seen().slot().key())
                && sighting.seen().stage() != Observation.Stage.LEAVING) {
            Instant resumed = moment.noticed(clocks.faultSince());
            return new Episode(
                    sighting,
                    sighting,
                    moment.isPastGrace(resumed, sighting.seen().views()),
                    new Finding.Clocks(resumed, resumed, false),
                    false,
                    resumed,
                    resumed,
                    null);
        }
        Instant began = sighting.began(moment.now());
        boolean shown = shows(sighting, clocks.since());
        if (shown
                && sighting.verdict().certainty() == Verdict.Certainty.PASSING
                && !moment.isPastGrace(began, List.of())) {
            return new Episode(
                    sighting,
                    sighting.ruled(sighting.untried()),
                    true,
                    clocks,
                    false,
                    clocks.since(),
                    Instant.MIN,
                    new Episode.Hold(began, began));
        }
        return new Episode(sighting, sighting, shown, clocks, false, clocks.since(), Instant.MIN, null);
    }

    private boolean shows(Sighting sighting, Instant since) {
        // A first look cannot wait for a node's fast clock to be caught up with.
        boolean misdated = moment.isFirstLook()
                && sighting.verdict().beganOr(moment.now()).isAfter(moment.now().plus(moment.grace()))
                && moment.isPastGrace(sighting.seen().since(), List.of());
        Pod pod = sighting.seen().pod();
        boolean rejected = sighting.seen().stage() == Observation.Stage.FINDING_NODE && pod != null && pod.isRejected();
        return misdated
                || rejected
                || sighting.verdict().certainty() == Verdict.Certainty.CERTAIN
                || moment.isPastGrace(since, sighting.seen().views());
    }

    /** A finding keeps its verdict while the stage that it has moved on to has its own grace, so that a fix raises no new fault. */
    private Episode.@Nullable Hold hold(Episode earlier, Sighting sighting) {
        Episode.Hold held = earlier.hold();
        boolean sameAttempt = earlier.latest().isSameAttempt(sighting);
        if (!earlier.shown()) {
            return null;
        }
        if (!sighting.diagnosed() && sameAttempt) {
            return held != null ? held : new Episode.Hold(moment.now(), moment.now());
        }
        boolean passing = sighting.verdict().certainty() == Verdict.Certainty.PASSING;
        boolean movedOn = !sameAttempt
                || held != null
                || (passing
                        && (earlier.latest().verdict().certainty() != Verdict.Certainty.PASSING
                                || earlier.fault() != sighting.ruling().fault()));
        if (!movedOn
                || !(passing
                        || (earlier.fault() == Fault.TENANT && sighting.ruling().fault() != Fault.TENANT))) {
            return null;
        }
        Instant began = sighting.began(moment.now());
        Instant stageSince = sameAttempt && held != null ? held.stageSince() : moment.noticed(began);
        Instant since = held != null ? held.since() : stageSince;
        return moment.isPastGrace(stageSince, List.of()) || moment.hasPassed(since.plus(LONGEST_HOLD))
                ? null
                : new Episode.Hold(since, stageSince);
    }

    /** A witness that has gone is no new evidence, while the pod fails as before and is still where it failed. */
    private static boolean keepsItsWitnesses(Episode earlier, Sighting sighting) {
        Ruling.Shared shared = earlier.told().ruling().shared();
        Pod was = earlier.told().seen().pod();
        Pod is = sighting.seen().pod();
        return shared != null
                && sighting.ruling().shared() == null
                && earlier.told().verdict().obstacle() == sighting.verdict().obstacle()
                && (was == null
                        || is == null
                        || (was.spec().launch().equals(is.spec().launch())
                                && (shared.type() != Ruling.Shared.Type.NODE
                                        || was.nodeName().equals(is.nodeName()))));
    }
}
