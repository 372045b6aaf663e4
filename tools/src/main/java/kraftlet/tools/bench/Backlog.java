package kraftlet.tools.bench;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.report.Cause;

/** Ways in which one namespace's pending pods can all differ. In the templates, # is a number of the pod's own. */
enum Backlog {
    ALIKE("alike", Cause.INSUFFICIENT_CAPACITY, "", requests("30Gi")),
    OWN_REQUEST("own memory request", Cause.INSUFFICIENT_CAPACITY, "", requests("300#Ki")),
    ANTI_AFFINITY(
            "own request, and anti-affinity",
            Cause.POD_ANTI_AFFINITY,
            affinity("podAntiAffinity", "{'key':'app','operator':'In','values':['gone']}", "kubernetes.io/hostname"),
            requests("1#Ki")
                    + affinity(
                            "podAntiAffinity",
                            "{'key':'app','operator':'In','values':['batch','job-#']}",
                            "kubernetes.io/hostname")),
    EXCLUSIVE_JOBS(
            "each job keeps every other off its node",
            Cause.POD_ANTI_AFFINITY,
            exclusive(),
            requests("1#Ki") + exclusive()),
    SHUNNED("running jobs keep every other off their nodes", Cause.POD_ANTI_AFFINITY, exclusive(), requests("1#Ki")),
    OWN_LABEL_VALUE(
            "own node selector value",
            Cause.NO_MATCHING_NODE,
            "",
            requests("1Gi") + ",'nodeSelector':{'kubernetes.io/hostname':'worker-0#'}"),
    OWN_LABEL_KEY(
            "own node selector key",
            Cause.NO_MATCHING_NODE,
            "",
            requests("1Gi") + ",'nodeSelector':{'pool.example.com/tier-#':'true'}"),
    SPREAD(
            "own spread",
            Cause.TOPOLOGY_SPREAD,
            "",
            requests("1#Ki")
                    + ",'topologySpreadConstraints':[{'maxSkew':1,'minDomains':2000,'topologyKey':'kubernetes.io/hostname',"
                    + "'whenUnsatisfiable':'DoNotSchedule','labelSelector':{'matchExpressions':[" + otherJobs()
                    + "]}}]"),
    POD_AFFINITY(
            "own pod affinity",
            Cause.POD_AFFINITY,
            "",
            requests("1#Ki") + affinity("podAffinity", otherJobs(), "rack")),
    LOCAL_VOLUMES(
            "own local volume claim",
            Cause.VOLUME,
            "",
            requests("1#Ki") + ",'volumes':[{'name':'data','persistentVolumeClaim':{'claimName':'data-#'}}]");

    static final int NODES = 1_000;
    static final int PODS = 10_000;

    private static final String NODE = """
            {'kind':'Node','metadata':{'name':'worker-#','labels':{'kubernetes.io/hostname':'worker-#','kubernetes.io/os':'linux',
            'kubernetes.io/arch':'amd64','node.kubernetes.io/instance-type':'m6i.2xlarge','topology.kubernetes.io/region':'west',
            'topology.kubernetes.io/zone':'west-%d'}},'status':{'allocatable':{'cpu':'8','memory':'32Gi','pods':'110'},
            'conditions':[{'type':'Ready','status':'True'}]}}""";
    private static final String POD = """
            {'kind':'Pod','metadata':{'name':'job-#','namespace':'batch','creationTimestamp':'2026-01-01T00:00:00Z',
            'labels':{'app':'batch','job':'job-#'}},'spec':{%s},'status':%s}""";
    private static final String REJECTED = """
            {'phase':'Pending','conditions':[{'type':'PodScheduled','status':'False','reason':'Unschedulable',
            'message':'0/1000 nodes are available','lastTransitionTime':'2026-01-01T00:00:00Z'}]}""";
    private static final String STORAGE_CLASS = """
            {'kind':'StorageClass','metadata':{'name':'local'},'provisioner':'kubernetes.io/no-provisioner',
            'volumeBindingMode':'WaitForFirstConsumer'}""";
    private static final String CLAIM = """
            {'kind':'PersistentVolumeClaim','metadata':{'name':'data-#','namespace':'batch'},
            'spec':{'storageClassName':'local','resources':{'requests':{'storage':'#Mi'}}}}""";

    /** Ten to a node. Those that are large enough are on nodes that have gone, so every node's must be looked at. */
    private static final String VOLUME = """
            {'kind':'PersistentVolume','metadata':{'name':'disk-#'},'status':{'phase':'Available'},
            'spec':{'storageClassName':'local','capacity':{'storage':'%s'},'nodeAffinity':{'required':{'nodeSelectorTerms':
            [{'matchExpressions':[{'key':'kubernetes.io/hostname','operator':'In','values':['worker-%d']}]}]}}}}""";

    final String title;
    final Cause cause;
    private final String running;
    private final String pending;

    Backlog(String title, Cause cause, String running, String pending) {
        this.title = title;
        this.cause = cause;
        this.running = running;
        this.pending = pending;
    }

    private static String requests(String memory) {
        return "'containers':[{'name':'main','resources':{'requests':{'cpu':'100m','memory':'" + memory + "'}}}]";
    }

    private static String otherJobs() {
        return "{'key':'job','operator':'Exists'},{'key':'job','operator':'NotIn','values':['job-#']}";
    }

    private static String exclusive() {
        return affinity("podAntiAffinity", otherJobs(), "kubernetes.io/hostname");
    }

    private static String affinity(String kind, String requirements, String topologyKey) {
        return ",'affinity':{'" + kind + "':{'requiredDuringSchedulingIgnoredDuringExecution':[{'topologyKey':'"
                + topologyKey + "','labelSelector':{'matchExpressions':[" + requirements + "]}}]}}";
    }

    String dump() {
        List<String> items = new ArrayList<>();
        for (int i = 0; i < NODES; i++) {
            items.add(numbered(NODE.formatted(i % 3), i));
        }
        for (int i = 0; i < PODS; i++) {
            String bound = requests("1Gi") + running + ",'nodeName':'worker-" + i % NODES + "'";
            items.add(numbered(POD.formatted(bound, "{'phase':'Running'}"), i));
            items.add(numbered(POD.formatted(pending, REJECTED), PODS + i));
            if (this == LOCAL_VOLUMES) {
                int node = i % (NODES + 10);
                items.add(numbered(CLAIM, PODS + i));
                items.add(numbered(VOLUME.formatted(node < NODES ? "1Gi" : "100Gi", node), i));
            }
        }
        items.add(STORAGE_CLASS);
        return ("{'kind':'List','items':[" + String.join(",\n", items) + "]}").replace('\'', '"');
    }

    private static String numbered(String template, int number) {
        return template.replace("#", Integer.toString(number));
    }
}
