package kraftlet.exporter.app.query;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FleetView;
import kraftlet.exporter.render.FleetView.Member;
import kraftlet.exporter.render.ReportView;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads clusters side by side. Each has a thread of its own, so that one that does not answer holds up no other. */
public final class FleetSurvey {
    private static final Logger LOG = LoggerFactory.getLogger(FleetSurvey.class);
    private static final int PROGRESS_MILLIS = 200;

    /**
     * A cluster that has not been read yet.
     *
     * @param given the context, path or URL as the user gave it, which names the cluster where nothing better does
     * @param name what to call it until it has named itself
     */
    public record Unread(String given, String name, Supplier<Cluster> open) {}

    private record Result(Member member, @Nullable BadInputException refusal) {}

    private FleetSurvey() {}

    /**
     * Waits for every cluster.
     *
     * @param question null to ask only what is stuck
     * @param progress is told a few times a second which clusters have not answered yet
     * @throws BadInputException if every cluster that was asked the question refuses it in the same words
     */
    public static FleetView of(
            List<Unread> targets, Filter filter, @Nullable FitRequest question, Consumer<List<String>> progress)
            throws InterruptedException {
        List<CompletableFuture<Result>> futures = targets.stream()
                .map(target ->
                        CompletableFuture.supplyAsync(() -> ask(target, filter, question), FleetSurvey::startThread))
                .toList();
        CompletableFuture<Void> all = CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
        do {
            progress.accept(IntStream.range(0, targets.size())
                    .filter(i -> !futures.get(i).isDone())
                    .mapToObj(i -> targets.get(i).name)
                    .toList());
        } while (!await(all));
        List<Result> results = futures.stream().map(CompletableFuture::join).toList();
        List<BadInputException> refusals = results.stream()
                .map(Result::refusal)
                .filter(refusal -> refusal != null)
                .toList();
        if (results.stream().allMatch(result -> result.member.fit() == null)
                && refusals.stream()
                                .map(BadInputException::getMessage)
                                .distinct()
                                .count()
                        == 1) {
            throw refusals.get(0);
        }
        return FleetView.of(distinctlyNamed(results.stream().map(Result::member).toList(), targets));
    }

    private static void startThread(Runnable task) {
        Thread thread = new Thread(task, "fleet");
        thread.setDaemon(true);
        thread.start();
    }

    private static boolean await(CompletableFuture<?> all) throws InterruptedException {
        try {
            all.get(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Result ask(Unread target, Filter filter, @Nullable FitRequest question) {
        try {
            Cluster cluster = target.open.get();
            ReportView report = cluster.report(filter);
            Member member = Member.of(requireNonNullElse(report.cluster(), target.name), report, filter);
            try {
                return new Result(question == null ? member : member.with(cluster.fit(question)), null);
            } catch (BadInputException e) {
                return new Result(member.withError(String.valueOf(e.getMessage())), e);
            }
        } catch (BadInputException e) {
            return new Result(Member.unknown(target.name, String.valueOf(e.getMessage())), null);
        } catch (RuntimeException e) {
            LOG.error("Internal error while reading {}", target.name, e);
            return new Result(
                    Member.unknown(
                            target.name, "internal error: " + e.getClass().getSimpleName()),
                    null);
        }
    }

    /** Two dumps called dump.yaml, in a folder each, are told apart by their paths. */
    private static List<Member> distinctlyNamed(List<Member> members, List<Unread> targets) {
        List<Member> named = new ArrayList<>();
        for (Member member : members) {
            boolean shared = members.stream()
                            .filter(other -> other.cluster().equals(member.cluster()))
                            .count()
                    > 1;
            named.add(shared ? member.named(targets.get(named.size()).given) : member);
        }
        return named;
    }
}
