package kraftlet.exporter.scheduling.steps;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.index.Assumptions;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.index.StorageIndex;
import kraftlet.exporter.scheduling.index.VolumePool;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.scheduling.result.VolumeMiss;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes that all the pod's claims allow. Mirrors VolumeBinding, VolumeRestrictions and VolumeZone. */
public final class VolumeStep implements Step<VolumeStep.Input> {
    /** The claims in the order in which they bind, and the lasting names of those that were made for this pod. */
    public record Input(List<Mount> mounts, Map<String, String> lastingNames) {}

    @Override
    public Check check() {
        return Check.VOLUMES;
    }

    @Override
    public @Nullable Input read(Pod pod, ClusterIndex index) {
        if (pod.claims().isEmpty()) {
            return null;
        }
        Map<String, String> lastingNames = new HashMap<>();
        pod.ephemeralClaims().stream()
                .filter(name -> name.startsWith(pod.name() + "-"))
                .forEach(
                        name -> lastingNames.put(name, name.substring(pod.name().length() + 1)));
        return new Input(new Mounts(pod, index).inBindingOrder(), lastingNames);
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        List<Rule> rules = new ArrayList<>();
        List<String> unseen = new ArrayList<>();
        for (Mount mount : input.mounts) {
            if (mount instanceof Mount.Refused refused) {
                rules.add(new Rule(mount.name(), refused.limit(), new BitSet(), null));
            } else if (mount instanceof Mount.Unmatched unmatched) {
                rules.add(new Rule(mount.name(), unmatched.limit(), new BitSet(), null));
            } else if (mount instanceof Mount.Bound bound) {
                BitSet nodes = index.matching(bound.volume().nodeAffinity()).bits();
                nodes.and(VolumeZones.nodesIn(bound.zones(), index));
                rules.add(new Rule(mount.name(), new ClaimLimit.BoundAt(bound.volume(), bound.zones()), nodes, null));
            } else if (mount instanceof Mount.Provisioning provisioning) {
                rules.add(provisioning(provisioning, index));
            } else if (mount instanceof Mount.OnFirstUse unbound) {
                rules.add(onFirstUse(unbound, index));
            } else {
                unseen.add(mount.name());
            }
        }
        return new Rules(input, rules, unseen, index.assumptions(), index.storage());
    }

    /** One claim allows these nodes, and those on which the offer has a free volume. */
    private record Rule(String claim, ClaimLimit limit, BitSet nodes, VolumePool.@Nullable Offer offer) {}

    /** Where a new volume can be made, and what limits that. */
    private static Rule provisionable(String claim, Mount.Provisioner provisioner, ClusterIndex index) {
        StorageClass storageClass = provisioner.storageClass();
        NodeSet allowed = index.matching(storageClass.allowedTopologies());
        if (provisioner.checksCapacity()) {
            long[] largest = index.storage().largestVolumes(storageClass);
            NodeSet roomy = allowed.where(node -> largest[node.index()] >= provisioner.bytes());
            if (roomy.size() < allowed.size()) {
                long most = Arrays.stream(largest).max().orElse(-1);
                return new Rule(
                        claim,
                        new ClaimLimit.NeedsCapacity(storageClass.name(), provisioner.bytes(), most, roomy),
                        roomy.bits(),
                        null);
            }
        }
        return new Rule(
                claim,
                new ClaimLimit.ProvisionsOnlyAt(storageClass),
                storageClass.provisions() ? allowed.bits() : new BitSet(),
                null);
    }

    private static Rule provisioning(Mount.Provisioning mount, ClusterIndex index) {
        NodeInfo selected = index.node(mount.node());
        BitSet nodes = new BitSet();
        if (selected != null
                && provisionable(mount.name(), mount.provisioner(), index).nodes.get(selected.index())) {
            nodes.set(selected.index());
        }
        return new Rule(mount.name(), new ClaimLimit.ProvisioningFor(mount.node()), nodes, null);
    }

    private static Rule onFirstUse(Mount.OnFirstUse mount, ClusterIndex index) {
        StorageClass storageClass = mount.provisioner().storageClass();
        Rule provisionable = provisionable(mount.name(), mount.provisioner(), index);
        VolumePool.Offer offer = index.storage().offerFor(mount.claim());
        ClaimLimit limit = provisionable.limit;
        if (!storageClass.provisions()) {
            limit = offer.isEmpty()
                    ? new ClaimLimit.NoFreeVolume(
                            storageClass.name(), mount.provisioner().bytes())
                    : new ClaimLimit.NeedsFreeVolume(storageClass.name(), offer.sample());
        }
        return new Rule(mount.name(), limit, provisionable.nodes, offer.isEmpty() ? null : offer);
    }

    private record Rules(
            Input input, List<Rule> rules, List<String> unseen, Assumptions assumptions, StorageIndex storage)
            implements Filter {
        /** The position of the first claim that rules the node out, or the number of claims if none does. */
        private int firstRefusal(NodeInfo node) {
            Set<Key> chosen = rules.size() == 1 ? Set.of() : new HashSet<>();
            for (int i = 0; i < rules.size(); i++) {
                Rule rule = rules.get(i);
                Volume free = rule.offer == null ? null : rule.offer.smallestOn(node.index(), assumptions, chosen);
                if (free == null && !rule.nodes.get(node.index())) {
                    return i;
                }
                if (free != null && i + 1 < rules.size()) {
                    chosen.add(free.key());
                }
            }
            return rules.size();
        }

        @Override
        public boolean allows(NodeInfo node) {
            return firstRefusal(node) == rules.size();
        }

        @Override
        public NodeSet keep(NodeSet nodes) {
            NodeSet left = nodes;
            int offers = 0;
            for (Rule rule : rules) {
                BitSet allowed = rule.offer == null ? new BitSet() : rule.offer.reach();
                allowed.or(rule.nodes);
                left = left.within(allowed);
                offers += rule.offer == null ? 0 : 1;
            }
            // Only another claim of the pod, or of an assumed one, can take a free volume away.
            return (offers > 1 || assumptions.hasTakenVolumes()) ? left.where(this::allows) : left;
        }

        @Override
        public boolean orderMatters() {
            // A driver reports its capacity anew after each volume, and a shared claim pins later copies to the first
            // one's place.
            return rules.stream().anyMatch(rule -> rule.offer != null && !rule.offer.isLocal())
                    || input.mounts.stream()
                            .anyMatch(mount -> mount instanceof Mount.OnFirstUse unbound
                                    && (unbound.provisioner().checksCapacity()
                                            || assumptions.template(
                                                            unbound.claim().key())
                                                    == null));
        }

        /** The claims that are the first to rule out one of the nodes. */
        private BitSet refusing(NodeSet nodes) {
            BitSet claims = new BitSet();
            if (rules.size() == 1) {
                claims.set(0, !nodes.isEmpty());
            } else {
                nodes.forEach(node -> claims.set(firstRefusal(node)));
            }
            return claims;
        }

        private List<Remark.ClaimNarrows> narrowing(BitSet claims) {
            return claims.stream()
                    .mapToObj(rules::get)
                    .map(rule -> new Remark.ClaimNarrows(rule.claim, rule.limit))
                    .toList();
        }

        @Override
        public List<Remark> remarks(NodeSet before, NodeSet after) {
            List<Remark> remarks = new ArrayList<>();
            if (!unseen.isEmpty()) {
                remarks.add(new Remark.ClaimsUnseen(Sample.of(unseen)));
            }
            input.mounts.stream()
                    .map(mount -> mount instanceof Mount.OnFirstUse unbound
                            ? unbound.provisioner().unseen()
                            : null)
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(resource -> remarks.add(new Remark.SourceUnseen(resource)));
            remarks.addAll(narrowing(refusing(before.without(after))));
            return remarks;
        }

        @Override
        public Culprit blame(NodeSet nodes) {
            BitSet claims = refusing(nodes);
            int last = claims.length() - 1;
            claims.clear(last);
            return new Culprit.ClaimUnusable(
                    rules.get(last).claim,
                    input.lastingNames.getOrDefault(rules.get(last).claim, rules.get(last).claim),
                    rules.get(last).limit,
                    claims.isEmpty() ? nodes : nodes.where(node -> firstRefusal(node) == last),
                    narrowing(claims),
                    misses(rules.get(last)));
        }

        private Sample<VolumeMiss> misses(Rule rule) {
            for (Mount mount : input.mounts) {
                if (mount.name().equals(rule.claim) && mount instanceof Mount.Unmatched unmatched) {
                    return storage.missesOf(unmatched.claim());
                }
                if (mount.name().equals(rule.claim)
                        && mount instanceof Mount.OnFirstUse unbound
                        && rule.limit instanceof ClaimLimit.NoFreeVolume) {
                    return storage.missesOf(unbound.claim());
                }
            }
            return Sample.of(List.of());
        }
    }
}
