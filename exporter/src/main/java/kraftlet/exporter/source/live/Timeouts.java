package kraftlet.exporter.source.live;

import java.time.Duration;

/**
 * How long a live source waits for each thing.
 *
 * @param watch how long the server is asked to keep a watch open
 * @param overrun how much longer a watch may last before its connection counts as dead
 * @param answer for a probe to be answered or a watch accepted; a page of a list gets half as long again
 * @param settle how long a watch must stay open to count as working
 * @param backoff the longest pause between two attempts
 * @param absence how long a resource that was listed must keep answering 404 before its objects are dropped
 * @param supplementary how long a single list waits for the supplementary resources, after the others
 * @param plugin for a credential plugin that has no terminal
 */
public record Timeouts(
        Duration watch,
        Duration overrun,
        Duration answer,
        Duration settle,
        Duration backoff,
        Duration absence,
        Duration supplementary,
        Duration plugin) {
    public static final Timeouts DEFAULT = new Timeouts(
            Duration.ofSeconds(60),
            Duration.ofSeconds(10),
            Duration.ofSeconds(20),
            Duration.ofSeconds(1),
            Duration.ofSeconds(5),
            Duration.ofSeconds(5),
            Duration.ofSeconds(10),
            Duration.ofSeconds(30));

    /** Between two requests that only show that the server is there. It counts as gone after three such times. */
    Duration pulse() {
        return answer.dividedBy(4);
    }

    Duration page() {
        return answer.plus(answer.dividedBy(2));
    }
}
