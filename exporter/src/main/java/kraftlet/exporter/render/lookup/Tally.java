package kraftlet.exporter.render.lookup;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.WorkloadDeployment;
import kraftlet.exporter.report.Finding;
import org.jspecify.annotations.Nullable;

/** Counts how much of what a name stands for is wanted, and how much of that runs. */
final class Tally {
    private enum Standing {
        RUNNING("is running"),
        STUCK("is stuck"),
        WAITING("is not running, but is within its grace period"),
        SUSPENDED("is suspended"),
        LEAVING("is being deleted"),
        SUCCEEDED("has finished"),
        FAILED("has failed");

        private final String words;

        Standing(String words) {
            this.words = words;
        }
    }

    /** One workload. Its controller may want more than it has made, and during a rollout has made more than it wants. */
    private static final class Counts {
        int desired;
        int made;
        int running;

        /** By a WorkloadDeployment's status, which is all that a hub has. */
        int runningElsewhere;
    }

    private final Members members;
    private final Set<Key> stuck = new HashSet<>();
    private final Map<ObjectRef, Counts> workloads = new HashMap<>();
    private final Map<Key, Standing> standings = new HashMap<>();

    Tally(Members members, List<Finding> findings) {
        this.members = members;
        for (Finding finding : findings) {
            if (finding.tenancy() != null) {
                stuck.add(finding.key());
            }
            finding.pods().forEach(pod -> stuck.add(new Key(finding.key().namespace(), pod)));
        }
        for (Members.Paired one : members.instances) {
            Instance instance = one.instance();
            add(workload(instance.key(), one.workload()), instance.key(), standing(instance, one.pod()));
        }
        members.pods.forEach(pod -> add(counts(pod.workload()), pod.key(), standing(pod)));
        for (WorkloadDeployment deployment : members.deployments) {
            Counts counts = workload(deployment.key(), deployment.spec().workload());
            counts.desired += deployment.desired();
            counts.runningElsewhere += Math.min(deployment.ready(), deployment.desired());
        }
        for (PodController controller : members.controllers) {
            if (controller.state() == PodController.State.ACTIVE) {
                Counts counts = counts(controller.workload());
                counts.desired = Math.max(counts.desired, controller.desired());
            }
        }
    }

    /** Takes what to call the members where they are several. */
    Match match(String title, boolean namesOne, long projects) {
        int wanted = 0;
        int running = 0;
        for (Counts counts : workloads.values()) {
            wanted += Math.max(counts.desired, counts.made);
            running += members.instances.isEmpty() ? Math.max(counts.running, counts.runningElsewhere) : counts.running;
        }
        String summary = title
                + (wanted == 0 ? " has nothing that is meant to run" : ": " + running + " of " + wanted + " running")
                + (projects > 1 ? ", in " + projects + " projects" : "");
        if (!members.unreadable.isEmpty()) {
            summary = members.unreadable.get(0).key() + " does not decode";
        } else if (namesOne
                && standings.size() == 1
                && members.controllers.isEmpty()
                && members.deployments.isEmpty()) {
            Map.Entry<Key, Standing> only = standings.entrySet().iterator().next();
            summary = only.getKey() + " " + only.getValue().words;
        }
        return new Match(summary, wanted, running, List.of());
    }

    private Counts workload(Key key, String name) {
        return counts(new ObjectRef("Workload", new Key(key.namespace(), name)));
    }

    private Counts counts(ObjectRef workload) {
        return workloads.computeIfAbsent(workload, unused -> new Counts());
    }

    private void add(Counts counts, Key key, Standing standing) {
        standings.put(key, standing);
        counts.made +=
                standing == Standing.RUNNING || standing == Standing.STUCK || standing == Standing.WAITING ? 1 : 0;
        counts.running += standing == Standing.RUNNING ? 1 : 0;
    }

    // A finding comes first: a pod on a lost node still says that it is Running.
    private Standing standing(Instance instance, @Nullable Pod pod) {
        if (stuck.contains(instance.key())) {
            return Standing.STUCK;
        }
        if (!instance.isWanted()) {
            return instance.deletion() == null ? Standing.SUSPENDED : Standing.LEAVING;
        }
        return instance.runsWith(pod) ? Standing.RUNNING : Standing.WAITING;
    }

    private Standing standing(Pod pod) {
        if (stuck.contains(pod.key())) {
            return Standing.STUCK;
        }
        if (pod.isFinished()) {
            return pod.phase() == Pod.Phase.SUCCEEDED ? Standing.SUCCEEDED : Standing.FAILED;
        }
        if (pod.deletion() != null) {
            return Standing.LEAVING;
        }
        return pod.isReady() ? Standing.RUNNING : Standing.WAITING;
    }
}
