package kraftlet.exporter.scheduling.devices;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DeviceClass;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.SchedulerWord;
import org.jspecify.annotations.Nullable;

/**
 * What a pod asks of devices, less the names of its unallocated claims, so that replicas compare equal.
 *
 * @param fault why no node will do, if a claim or a class is missing
 * @param allocated claims that have their devices already
 * @param unseen sources that are needed to judge, and cannot be seen
 * @param unjudged whether something besides the selectors keeps a success from being certain
 * @param rejected whether the scheduler says that it could not allocate the devices
 */
public record DeviceNeeds(
        @Nullable Culprit fault,
        List<Allocated> allocated,
        List<Want> wants,
        List<ApiResource> unseen,
        boolean unjudged,
        boolean rejected) {

    public record Allocated(String claim, NodeAffinity nodes) {}

    /**
     * One request.
     *
     * @param extendedResource if not empty, it applies only on nodes that do not advertise this resource themselves
     */
    public record Want(List<ResourceClaim.Option> options, String extendedResource) {
        public String className() {
            return options.get(0).className();
        }
    }

    /** Null for a pod that needs no device. */
    public static @Nullable DeviceNeeds of(Pod pod, ClusterIndex index) {
        List<String> extended = servedResources(pod, index);
        return extended.isEmpty() && pod.spec().deviceClaims().isEmpty() ? null : new Reader(pod, index).read(extended);
    }

    /** The pod's extended resources that a DeviceClass serves, on nodes that do not advertise them. */
    public static List<String> servedResources(Pod pod, ClusterIndex index) {
        Resources requests = pod.constraints().requests();
        if (requests.others().isEmpty()) {
            return List.of();
        }
        // Only a served resource makes the scheduler look for devices for a pod that has no claim.
        boolean onItsWord = !index.knows(ApiResource.DEVICE_CLASSES, pod)
                && pod.spec().deviceClaims().isEmpty()
                && SchedulerWord.on(pod).devicesAreShort();
        return requests.names().stream()
                .filter(name ->
                        name.contains("/") && (onItsWord || index.devices().serving(name) != null))
                .toList();
    }

    private static final class Reader {
        private final Pod pod;
        private final ClusterIndex index;
        private final SchedulerWord word;
        private final List<Allocated> allocated = new ArrayList<>();
        private final List<Want> wants = new ArrayList<>();
        private final Set<ApiResource> unseen = EnumSet.noneOf(ApiResource.class);
        private final List<Culprit> faults = new ArrayList<>();
        private final Set<String> read = new HashSet<>();
        private boolean unjudged;

        Reader(Pod pod, ClusterIndex index) {
            this.pod = pod;
            this.index = index;
            this.word = SchedulerWord.on(pod);
        }

        DeviceNeeds read(List<String> extended) {
            pod.spec().deviceClaims().forEach(this::add);
            extended.forEach(this::addResource);
            if (!wants.isEmpty()) {
                Stream.of(ApiResource.RESOURCE_SLICES, ApiResource.DEVICE_CLASSES)
                        .filter(resource -> !index.knows(resource, pod))
                        .forEach(unseen::add);
                if (!index.snapshot().health(ApiResource.DEVICE_TAINT_RULES).isCurrent()
                        || !index.snapshot()
                                .inventory()
                                .unreadable()
                                .getOrDefault(ApiResource.DEVICE_TAINT_RULES, Set.of())
                                .isEmpty()) {
                    unseen.add(ApiResource.DEVICE_TAINT_RULES);
                }
                // Without the claims, no device is known to be free. A dump that has none lists none.
                if (!index.knows(ApiResource.RESOURCE_CLAIMS, pod) && !isLeftOutOfDump(ApiResource.RESOURCE_CLAIMS)) {
                    unseen.add(ApiResource.RESOURCE_CLAIMS);
                }
            }
            return new DeviceNeeds(
                    faults.isEmpty() ? null : faults.get(0),
                    List.copyOf(allocated),
                    List.copyOf(wants),
                    List.copyOf(unseen),
                    unjudged,
                    word.devicesAreShort());
        }

        /** Whether the other device kinds were read and this one has no entry, as when a dump has no object of it. */
        private boolean isLeftOutOfDump(ApiResource resource) {
            SourceHealth health = index.snapshot().health(resource);
            return health.isLive()
                    && !health.listed()
                    && (index.knows(ApiResource.DEVICE_CLASSES, pod) || index.knows(ApiResource.RESOURCE_SLICES, pod));
        }

        private void add(PodSpec.DeviceClaim entry) {
            if (entry.claimName().isEmpty()) {
                // A pod that is only being tried out has no claim yet, and templates are not read.
                if (index.isFork()) {
                    unjudged = true;
                } else {
                    faults.add(new Culprit.DeviceClaimUnmade(entry.templateName()));
                }
                return;
            }
            if (!read.add(entry.claimName())) {
                return;
            }
            Key key = new Key(pod.namespace(), entry.claimName());
            ResourceClaim claim = index.devices().claim(key);
            if (claim == null) {
                addAbsent(key, entry);
            } else if (!index.knows(ApiResource.RESOURCE_CLAIMS, pod)) {
                unseen.add(ApiResource.RESOURCE_CLAIMS);
            } else if (claim.deleting()) {
                faults.add(new Culprit.DeviceClaimDeleting(key.name()));
            } else {
                addPresent(claim, entry);
            }
        }

        private void addAbsent(Key key, PodSpec.DeviceClaim entry) {
            boolean silent = pod.scheduled() == null;
            if (index.isMissing(ApiResource.RESOURCE_CLAIMS, key, pod)
                    || word.deviceClaimIsMissing(key)
                    || (silent
                            && isLeftOutOfDump(ApiResource.RESOURCE_CLAIMS)
                            && !index.snapshot().inventory().isUnreadable(ApiResource.RESOURCE_CLAIMS, key))) {
                faults.add(new Culprit.DeviceClaimMissing(key, entry.templateName()));
            } else {
                unseen.add(ApiResource.RESOURCE_CLAIMS);
            }
        }

        private void addPresent(ResourceClaim claim, PodSpec.DeviceClaim entry) {
            NodeAffinity assumed = index.assumptions().devicePlace(claim.key());
            // A bound pod is asked about for its replacement, which gets a new claim or finds the old one released.
            boolean released = pod.isBound()
                    && (!entry.templateName().isEmpty()
                            || claim.reservedFor().stream().allMatch(pod.uid()::equals));
            if (assumed != null) {
                allocated.add(new Allocated(claim.name(), assumed));
            } else if (claim.allocation() != null && !released) {
                unjudged |= claim.allocation().devices().stream().anyMatch(index.devices()::evicts);
                allocated.add(new Allocated(claim.name(), claim.allocation().nodes()));
            } else {
                unjudged |= claim.constrained();
                claim.requests().forEach(this::addRequest);
            }
        }

        private void addRequest(ResourceClaim.Request request) {
            for (ResourceClaim.Option option : request.options()) {
                String name = option.className();
                if (index.devices().deviceClass(name) == null
                        && (index.isMissing(ApiResource.DEVICE_CLASSES, Key.of(name), pod)
                                || (!index.knows(ApiResource.DEVICE_CLASSES, pod)
                                        && word.deviceClassIsMissing(name)))) {
                    faults.add(new Culprit.DeviceClassMissing(name, request.name()));
                }
            }
            // kube-scheduler 1.34 has been seen to refuse a fallback to all devices that a node could meet.
            unjudged |=
                    request.options().size() > 1 && request.options().stream().anyMatch(ResourceClaim.Option::all);
            if (request.options().isEmpty()) {
                unjudged = true;
            } else {
                wants.add(new Want(request.options(), ""));
            }
        }

        private void addResource(String resource) {
            DeviceClass serving = index.devices().serving(resource);
            int count = (int)
                    Math.min(Integer.MAX_VALUE, pod.constraints().requests().get(resource));
            String name = serving == null ? resource : serving.name();
            wants.add(new Want(
                    List.of(new ResourceClaim.Option(name, false, count, List.of(), List.of(), false, false)),
                    resource));
        }
    }
}
