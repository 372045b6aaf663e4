package kraftlet.exporter.diagnosis.blame;

import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** The words that follow from a ruling: the remedy for a culprit that witnesses have shown, and the sentence for the owner. */
public final class BlameWords {
    private BlameWords() {}

    public static Words of(Verdict verdict, Ruling ruling) {
        Words words = verdict.words();
        Ruling.Shared shared = ruling.shared();
        if (shared != null && shared.type() != Ruling.Shared.Type.REGISTRY) {
            // An error that already points at the node has the better remedy.
            boolean pointed = verdict.obstacle() == Obstacle.NODE || verdict.obstacle() == Obstacle.DRIVER;
            return pointed
                    ? words
                    : new Words(
                            shared.name(),
                            words.explanation() + " The same pods run outside " + shared + ".",
                            shared.type() == Ruling.Shared.Type.NODE
                                    ? "Check the runtime, the images, the disk and the network of " + shared
                                            + ". To keep new pods off it: "
                                            + Phrases.command("kubectl", "cordon", shared.name())
                                    : "Check the handler of " + shared + " on the nodes.");
        }
        if (verdict.obstacle() == Obstacle.DATA
                && ruling.fault() == Fault.PLATFORM
                && verdict.cause().state() == InstanceState.STRANDED) {
            return new Words(
                    words.detail(),
                    words.explanation(),
                    "Check the controller that should put that Secret or ConfigMap in the pod's namespace.");
        }
        return ruling.fault() == Fault.TENANT
                ? new Words(words.detail(), words.explanation(), "For the owner: " + words.remedy())
                : words;
    }

    public static @Nullable ObjectRef causedBy(Verdict verdict, Ruling ruling) {
        Ruling.Shared shared = ruling.shared();
        return verdict.causedBy() == null && shared != null && shared.type() == Ruling.Shared.Type.NODE
                ? ObjectRef.node(shared.name())
                : verdict.causedBy();
    }

    /** A fixed text, which names no node and no other tenant. */
    public static String forOwner(Verdict verdict, Ruling ruling) {
        Obstacle type = verdict.obstacle();
        if (type == Obstacle.REGISTRY && verdict.certainty() != Verdict.Certainty.PASSING) {
            return Cause.IMAGE_PULL_BLOCKED.consumerMessage(ruling.fault());
        }
        if (ruling.fault() == Fault.TENANT && type == Obstacle.IMAGE_NAME) {
            return "Your instance cannot start because its image was not found; check the image's name and tag.";
        }
        if (ruling.fault() == Fault.TENANT && type == Obstacle.IMAGE_ACCESS) {
            return "Your instance cannot start because the registry denied access to its image; check the image's name and its credentials.";
        }
        return verdict.cause().consumerMessage(ruling.fault());
    }
}
