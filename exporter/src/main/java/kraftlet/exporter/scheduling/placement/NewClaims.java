package kraftlet.exporter.scheduling.placement;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Storage;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/**
 * A pod whose claims are yet to be made.
 *
 * @param pod without the claims that are left out
 * @param leftOut those that a provisioner binds before the scheduler looks, in a place that nothing foretells
 */
public record NewClaims(Pod pod, List<String> leftOut) {
    /** Tells the fork of the claims that will wait for the pod to be placed, or that nothing could ever bind. */
    public static NewClaims suppose(Fork fork, Pod pod, List<Claim> claims) {
        List<String> leftOut = new ArrayList<>();
        for (Claim claim : claims) {
            Claim made = made(fork, new Key(pod.namespace(), claim.name()), claim);
            StorageClass storageClass = fork.storage().classOf(made);
            if (storageClass == null ? made.wanted().className().isEmpty() : !storageClass.waitsForConsumer()) {
                leftOut.add(claim.name());
            } else {
                fork.suppose(made);
            }
        }
        return new NewClaims(
                leftOut.isEmpty()
                        ? pod
                        : pod.with(
                                pod.constraints(),
                                pod.claims().stream()
                                        .filter(name -> !leftOut.contains(name))
                                        .toList()),
                List.copyOf(leftOut));
    }

    /** The claim as the API server would store it: unbound, and of the default class if it names none. */
    public static Claim made(ClusterIndex index, Claim template) {
        return made(index, template.key(), template);
    }

    private static Claim made(ClusterIndex index, Key key, Claim template) {
        Storage wanted = template.wanted();
        String className = !wanted.className().isEmpty()
                ? wanted.className()
                : index.snapshot().inventory().storageClasses().stream()
                        .filter(StorageClass::isDefault)
                        .max(Comparator.comparing(one -> Objects.requireNonNullElse(one.created(), Instant.MIN)))
                        .map(StorageClass::name)
                        .orElse("");
        return new Claim(
                key,
                Uid.NONE,
                Claim.State.UNBOUND,
                "",
                "",
                template.selector(),
                new Storage(
                        className, wanted.attributesClass(), wanted.volumeMode(), wanted.accessModes(), wanted.bytes()),
                false,
                "",
                null,
                null);
    }
}
