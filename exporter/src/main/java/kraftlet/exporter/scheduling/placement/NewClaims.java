package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.scheduling.Fork;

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
            StorageClass storageClass = fork.storage().classOf(claim);
            if (storageClass == null ? claim.wanted().className().isEmpty() : !storageClass.waitsForConsumer()) {
                leftOut.add(claim.name());
            } else {
                fork.suppose(new Claim(
                        new Key(pod.namespace(), claim.name()),
                        "",
                        Claim.State.UNBOUND,
                        "",
                        "",
                        claim.selector(),
                        claim.wanted()));
            }
        }
        return new NewClaims(
                leftOut.isEmpty()
                        ? pod
                        : Pods.mounting(
                                pod,
                                pod.claims().stream()
                                        .filter(name -> !leftOut.contains(name))
                                        .toList()),
                List.copyOf(leftOut));
    }
}
