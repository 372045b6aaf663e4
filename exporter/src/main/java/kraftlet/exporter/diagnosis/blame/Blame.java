package kraftlet.exporter.diagnosis.blame;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/** Decides whose fault each case is: by whose text it is, then by witnesses, then by what the error says, and last by the stage. */
public final class Blame {
    private final List<String> platformNamespaces;
    private final Witnesses witnesses;

    /** Takes every case of one diagnosis, since each is a witness for the others. */
    public Blame(List<Case> cases, List<String> platformNamespaces, Context context) {
        this.platformNamespaces = platformNamespaces;
        this.witnesses = new Witnesses(cases, context);
    }

    public Ruling of(Case one) {
        Optional<Ruling> witnessed = witnesses.rule(one);
        return byAuthor(one)
                .map(ruling -> new Ruling(
                        ruling.fault(),
                        ruling.reason(),
                        witnessed.map(Ruling::shared).orElse(null)))
                .or(() -> witnessed)
                .orElseGet(() -> byObstacle(one));
    }

    /** The verdict, with what the failing pods share. */
    public Verdict explained(Case one) {
        String common = witnesses.common(one);
        return common.isEmpty() ? one.verdict() : one.verdict().adding(() -> common);
    }

    /** For a start that is first seen in a new attempt which has had no time to fail, where the spec may just have been corrected. */
    public Optional<Ruling> whileUntried(Case one) {
        Instance instance = one.seen().instance();
        return instance == null || !instance.edited() || platformNamespaces.contains(one.namespace())
                ? Optional.empty()
                : Optional.of(
                        Ruling.unknown(
                                "The Instance has been changed, its present attempt has had no time to fail, and nothing says what held it up before."));
    }

    private Optional<Ruling> byAuthor(Case one) {
        if (platformNamespaces.contains(one.namespace())) {
            return Optional.of(
                    Ruling.platform("It is in " + one.namespace() + ", which is one of the platform's namespaces."));
        }
        Obstacle obstacle = one.verdict().obstacle();
        String container = one.verdict().container();
        Instance instance = one.seen().instance();
        List<String> named = instance == null ? List.of() : instance.spec().containers();
        if (!named.isEmpty() && !container.isEmpty() && !named.contains(container)) {
            return Optional.of(Ruling.platform(
                    "The provider added container " + container + ", which the Instance does not name."));
        }
        if (obstacle == Obstacle.DATA && isDataDelivered(instance)) {
            return Optional.of(
                    Ruling.platform("The Instance says that its data was delivered, and the pod does not find it."));
        }
        Pod pod = one.pod();
        boolean providers =
                pod == null ? instance != null : one.seen().subject().hasProviderMade(pod);
        return obstacle == Obstacle.DEMAND && providers
                ? Optional.of(
                        Ruling.platform("The provider wrote what the pod asks for, and the owner cannot change it."))
                : Optional.empty();
    }

    private static boolean isDataDelivered(@Nullable Instance instance) {
        Condition data = instance == null ? null : instance.condition("ReferencedDataReady");
        return data != null && data.isTrue();
    }

    private static Ruling byObstacle(Case one) {
        return switch (one.verdict().obstacle()) {
            case NODE -> Ruling.platform("The node, its runtime, its network and its disk are the platform's.");
            case DRIVER -> Ruling.platform("Storage and device drivers are the platform's.");
            case CAPACITY -> Ruling.platform("Providing a node that works and has room is the platform's job.");
            case CONTROLLER -> Ruling.platform("One of the platform's controllers has not done its part.");
            case WEBHOOK -> Ruling.platform("An admission webhook of the cluster cannot be called.");
            case IMAGE_NAME -> Ruling.tenant("The owner chose the image, and no usable one has that name.");
            case IMAGE_ACCESS -> Ruling.tenant("The owner chose the image, and its registry denies the pull.");
            case PROGRAM ->
                Ruling.tenant("The node has done its part, and the owner's own program, probe or settings fail.");
            case LIMIT -> Ruling.tenant("The pod needs more than the limit that its owner set.");
            case SIZE ->
                Ruling.tenant("The owner asks for more than any suitable node, or any size of the runtime, has.");
            case DATA, KEY -> Ruling.tenant("The owner refers to data that does not exist or cannot be used.");
            case POLICY ->
                Ruling.tenant("What the owner asks for does not meet a quota or a rule that applies to them.");
            case REGISTRY -> Ruling.unknown("The registry fails for this project alone, so it may be the owner's own.");
            case DEMAND ->
                Ruling.unknown(
                        "The owner's own spec could explain this, and so could something that the platform lacks.");
            case UNCLEAR -> Ruling.unknown("Nothing that can be read shows whose fault it is.");
            case SILENCE ->
                mayLackData(one)
                        ? Ruling.unknown(
                                "The node says nothing, and a Secret or ConfigMap that the pod refers to could be missing.")
                        : Ruling.platform("The node says nothing, and starting a pod is the platform's job.");
        };
    }

    private static boolean mayLackData(Case one) {
        Pod pod = one.pod();
        return pod != null
                && pod.spec().launch().refersToData()
                && !isDataDelivered(one.seen().instance());
    }
}
