package kraftlet.exporter.source.kinds;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.MemberCluster;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.model.WorkloadDeployment;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** The platform's own objects: Instances, what makes them, and a hub's member clusters. */
final class PlatformKinds {
    private static final String LOCATION = "compute.datumapis.com/location";
    private static final String WORKLOAD = "compute.datumapis.com/workload-name";
    private static final String CLASS_LABEL = "compute.datumapis.com/runtime-class.";
    private static final int MOST_CONDITIONS = 16;

    private static final Schema METADATA =
            Metadata.OWNED.and("generation", "finalizers").and("labels", Schema.json(LOCATION, WORKLOAD));
    private static final Schema STATUS =
            Schema.json("suspended").and("conditions", Metadata.CONDITION.and("observedGeneration"));
    private static final Schema RUNTIME = Schema.json("class")
            .and("resources", Schema.json("instanceType"))
            .and("sandbox", Schema.EMPTY.and("containers", Schema.json("name")));

    private static final Schema INSTANCE = Metadata.object(METADATA)
            .and(
                    "spec",
                    Schema.EMPTY
                            .and("runtime", RUNTIME)
                            .and("controller", Schema.json("templateHash").and("schedulingGates", Schema.json("name"))))
            .and("status", STATUS);

    private static final Schema DEPLOYMENT = Metadata.object(METADATA)
            .and(
                    "spec",
                    Schema.json("cityCode", "replicas")
                            .and("workloadRef", Schema.json("name"))
                            .and("scaleSettings", Schema.json("minReplicas"))
                            .and("template", Schema.EMPTY.and("spec", Schema.EMPTY.and("runtime", RUNTIME))))
            .and("status", STATUS.and("observedGeneration", "desiredReplicas", "replicas", "readyReplicas"));

    private static final Schema MEMBER = Metadata.object(Metadata.NAME.and("labels"));

    static final List<KindReader> ALL = List.of(
            KindReader.json(ApiResource.INSTANCES, INSTANCE, PlatformKinds::instance),
            KindReader.json(ApiResource.WORKLOAD_DEPLOYMENTS, DEPLOYMENT, PlatformKinds::deployment),
            KindReader.json(ApiResource.MEMBER_CLUSTERS, MEMBER, PlatformKinds::member));

    private PlatformKinds() {}

    private static Instance instance(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields labels = metadata.object("labels");
        Fields spec = object.object("spec");
        List<String> gates = spec.object("controller").each("schedulingGates", gate -> gate.text("name"));
        return new Instance(
                key,
                Uid.of(metadata.text("uid")),
                Metadata.owner(key, metadata, pool),
                pool.share(spec(
                        spec.object("runtime"),
                        gates,
                        labels.text(LOCATION),
                        labels.text(WORKLOAD),
                        spec.object("controller").text("templateHash"))),
                metadata.number("generation", 0) > 1,
                object.object("status").flag("suspended"),
                pool.time(metadata.time("creationTimestamp")),
                Metadata.deletion(metadata),
                conditions(object, true, pool),
                conditions(object, false, pool));
    }

    private static Instance.Spec spec(
            Fields runtime, List<String> gates, String location, String workload, String template) {
        return new Instance.Spec(
                Text.clip(runtime.text("class"), 63),
                runtime.has("sandbox"),
                runtime.object("sandbox").each("containers", container -> container.text("name")),
                gates,
                Text.clip(location, 63),
                Text.clip(workload, 253),
                Text.clip(template, 63),
                Text.clip(runtime.object("resources").text("instanceType"), 253));
    }

    /** Those of the object's present generation, or else the others. One that names no generation is of the present. */
    private static List<Condition> conditions(Fields object, boolean present, Pool pool) {
        long generation = object.object("metadata").number("generation", 0);
        List<Condition> conditions = new ArrayList<>();
        for (Fields condition : object.object("status").objects("conditions")) {
            long observed = condition.number("observedGeneration", 0);
            if ((observed == 0 || observed >= generation) == present && conditions.size() < MOST_CONDITIONS) {
                conditions.add(Metadata.condition(condition, pool));
            }
        }
        return pool.share(List.copyOf(conditions));
    }

    private static WorkloadDeployment deployment(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields labels = metadata.object("labels");
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        long generation = metadata.number("generation", 0);
        boolean observed = status.has("observedGeneration")
                ? status.number("observedGeneration", 0) >= generation
                : status.has("desiredReplicas") || status.has("conditions");
        int asked = spec.integer("replicas", spec.object("scaleSettings").integer("minReplicas", 0));
        boolean wanted = !status.flag("suspended") && metadata.time("deletionTimestamp") == null;
        return new WorkloadDeployment(
                key,
                Uid.of(metadata.text("uid")),
                pool.share(spec(
                        spec.object("template").object("spec").object("runtime"),
                        List.of(),
                        labels.text(LOCATION, spec.text("cityCode")),
                        spec.object("workloadRef").text("name", labels.text(WORKLOAD)),
                        "")),
                metadata.time("creationTimestamp"),
                !wanted ? 0 : observed ? status.integer("desiredReplicas", asked) : asked,
                status.integer("replicas", 0),
                status.integer("readyReplicas", 0),
                observed,
                conditions(object, true, pool));
    }

    private static MemberCluster member(Key key, Fields object, Pool pool) {
        return new MemberCluster(
                key,
                object.object("metadata").textMap("labels").entrySet().stream()
                        .filter(label -> label.getKey().startsWith(CLASS_LABEL)
                                && label.getValue().equals("true"))
                        .map(label -> label.getKey().substring(CLASS_LABEL.length()))
                        .sorted()
                        .toList());
    }
}
