package kraftlet.exporter.diagnosis;

import java.time.Instant;
import java.util.List;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with one pod or Instance.
 *
 * @param since when its duration counts from
 * @param entered when it entered this state, for one that a healthy start or stop passes through; else null
 * @param evidence the views that must have followed the cluster through the grace period
 */
record Trouble(Verdict verdict, Instant since, @Nullable Instant entered, List<Resource> evidence) {
    static Trouble atOnce(Verdict verdict, Instant since) {
        return new Trouble(verdict, since, null, List.of());
    }

    static Trouble afterGrace(Verdict verdict, Instant since) {
        return new Trouble(verdict, since, since, List.of(Resource.PODS));
    }

    /** An Instance that is not Ready may have waited for longer than its present pod. */
    Trouble countedWith(@Nullable Instance instance) {
        if (instance == null || instance.ready() || instance.changed() == null) {
            return this;
        }
        return new Trouble(verdict, Times.earlier(since, instance.changed()), entered, evidence);
    }

    Finding finding(
            String kind, Key key, List<String> pods, Finding.@Nullable Owner owner, @Nullable Pod pod, Words words) {
        // PodScheduled=False can linger on a bound pod.
        String said = pod == null || pod.isBound() || pod.scheduled() == null
                ? ""
                : pod.scheduled().message();
        return new Finding(kind, key, pods, owner, verdict.cause(), since, words, said, verdict.steps());
    }
}
