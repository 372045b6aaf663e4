package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.*;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.only;

import java.util.stream.Stream;
import kraftlet.exporter.report.Finding;

/** What kubelets, providers and controllers write, for small dumps. Times are in seconds before {@code NOW}. */
final class Statuses {
    static final String CREATING = "state: {waiting: {reason: ContainerCreating}}";
    static final String BACKING_OFF = "state: {waiting: {reason: CrashLoopBackOff}}";
    static final String TYPO = "state: {waiting: {reason: ImagePullBackOff, message: 'manifest unknown'}}";
    static final String NO_SECRET = "MountVolume.SetUp failed for volume \"creds\" : secret \"db-pass\" not found";

    private Statuses() {}

    /** Its uid is its name and its age, so a pod that is made again has another. */
    static Item born(Item item, String name, long age) {
        return item.metadata("uid: " + uid(name, age) + ", creationTimestamp: " + ago(age));
    }

    static String uid(String name, long age) {
        return name + "." + age;
    }

    /** A pod on node k with one container, whose status has these fields. */
    static Item podIn(String phase, String name, long age, String container) {
        return born(bound(name, "k"), name, age)
                .status("phase: " + phase + ", containerStatuses: [{name: app, " + container + "}]");
    }

    static Item creating(String name, long age) {
        return podIn("Pending", name, age, CREATING);
    }

    static Item up(String name, long age) {
        return podIn("Running", name, age, runningFor(age));
    }

    static String runningFor(long seconds) {
        return "state: {running: {startedAt: " + ago(seconds) + "}}";
    }

    static String exit(int code, long started, long finished) {
        return "{terminated: {exitCode: " + code + ", startedAt: " + ago(started) + ", finishedAt: " + ago(finished)
                + "}}";
    }

    static String restarts(int count, long lastStarted, long lastFinished) {
        return ", restartCount: " + count + ", lastState: " + exit(1, lastStarted, lastFinished);
    }

    static String condition(String type, String status, String reason, long changed) {
        return "{type: " + type + ", status: '" + status + "', reason: '" + reason + "', lastTransitionTime: "
                + ago(changed) + "}";
    }

    static String conditions(String... all) {
        return "conditions: [" + String.join(", ", all) + "]";
    }

    static Item ownedBy(Item pod, String kind, String name) {
        return pod.metadata(
                "ownerReferences: [{kind: " + kind + ", name: " + name + ", uid: " + name + ", controller: true}]");
    }

    static Item controller(String kind, String name, int replicas) {
        return object(kind, name)
                .metadata("uid: " + name)
                .spec("replicas: " + replicas)
                .status("replicas: " + replicas);
    }

    /** A kubelet's Warning about the pod with this uid. */
    static String warning(String uid, String reason, String message, int count, long lastSeen) {
        return "{kind: Event, metadata: {namespace: apps, name: e"
                + Integer.toHexString((uid + reason + message).hashCode())
                + "}, involvedObject: {kind: Pod, namespace: apps, name: p, uid: " + uid + "}, type: Warning, reason: "
                + reason
                + ", message: '" + message + "', source: {component: kubelet}, count: " + count + ", lastTimestamp: "
                + ago(lastSeen) + "}";
    }

    /** The cause and the fault of the one finding, in a cluster with the node k. */
    static String judged(Object... items) {
        Finding finding =
                only(Stream.concat(Stream.of(node("k")), Stream.of(items)).toArray());
        return finding.cause().label() + " " + finding.fault().label();
    }
}
