package kraftlet.exporter.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the kubelet reports of one container.
 *
 * @param started whether it has passed its startup probe
 * @param state null until the kubelet reports one
 * @param lastExit how its previous run ended
 */
public record ContainerStatus(
        String name,
        Role role,
        boolean started,
        boolean ready,
        int restarts,
        @Nullable State state,
        @Nullable Terminated lastExit) {
    public enum Role {
        INIT,
        /** An init container that keeps running. */
        SIDECAR,
        MAIN
    }

    public sealed interface State {}

    public record Waiting(String reason, String message) implements State {}

    public record Running(@Nullable Instant since) implements State {}

    /**
     * The end of a run.
     *
     * @param message empty where a container ran and exited, because the message is then its own output. It is kept
     *     where the runtime or a provider says why the container could not run.
     */
    public record Terminated(
            int exitCode,
            String reason,
            String message,
            @Nullable Instant started,
            @Nullable Instant finished) implements State {}

    public @Nullable Waiting waiting() {
        return state instanceof Waiting waiting ? waiting : null;
    }

    public @Nullable Running running() {
        return state instanceof Running running ? running : null;
    }

    public @Nullable Terminated terminated() {
        return state instanceof Terminated terminated ? terminated : null;
    }

    /** The present exit, or else the previous one. */
    public @Nullable Terminated latestExit() {
        return state instanceof Terminated terminated ? terminated : lastExit;
    }

    public boolean isCompletedInit() {
        return role == Role.INIT && state instanceof Terminated exit && exit.exitCode == 0;
    }

    /** Empty if it is not waiting. */
    public String waitingReason() {
        return state instanceof Waiting waiting ? waiting.reason : "";
    }
}
