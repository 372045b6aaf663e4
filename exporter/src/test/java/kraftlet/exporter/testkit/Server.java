package kraftlet.exporter.testkit;

import java.util.concurrent.Callable;

/** A program that can go down and come back with the same address and data. */
public final class Server {
    private final Command command;
    private final Callable<Boolean> ready;
    private volatile Program program;

    Server(Command command, Callable<Boolean> ready) {
        this.command = command;
        this.ready = ready;
    }

    /** Returns once it is ready. */
    public void start() {
        if (program != null && program.isAlive()) {
            throw new IllegalStateException("already running: " + command);
        }
        program = command.start();
        program.await("it is ready", ready);
    }

    /** SIGTERM. An API server with open watches takes up to a minute over it. */
    public void stop() {
        program.terminate(Wait.PATIENCE);
    }

    /** SIGKILL, if it runs. */
    public void kill() {
        if (program != null) {
            program.kill();
        }
    }

    /** Kills it and starts it again. */
    public void restart() {
        kill();
        start();
    }

    /** The log of its latest run. */
    public long pid() {
        return program.pid();
    }

    public String log() {
        return program.log();
    }
}
