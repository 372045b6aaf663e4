package kraftlet.exporter.source.manifest;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A manifest that the API server takes, and edits to it that it refuses. */
public final class Mistakes {
    public static final String SOUND = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, namespace: default, labels: {version: "1.0"}}
            spec:
              replicas: 2
              selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: NotIn, values: [back]}]}
              strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
              template:
                metadata: {labels: {app: web, tier: front}, annotations: {prometheus.io/scrape: "true"}}
                spec:
                  serviceAccountName: default
                  dnsPolicy: Default
                  terminationGracePeriodSeconds: 45
                  hostname: web
                  hostPID: true
                  hostIPC: true
                  schedulerName: packing
                  runtimeClassName: sandbox
                  resourceClaims: [{name: card, resourceClaimName: card}]
                  resources: {limits: {cpu: 4}}
                  subdomain: shop
                  automountServiceAccountToken: false
                  shareProcessNamespace: false
                  enableServiceLinks: false
                  priorityClassName: system-cluster-critical
                  nodeSelector: {kubernetes.io/os: linux}
                  imagePullSecrets: [{name: registry}]
                  hostAliases: [{ip: 10.0.0.1, hostnames: [db]}]
                  dnsConfig: {nameservers: [10.0.0.2], searches: [shop.example], options: [{name: ndots, value: "2"}]}
                  securityContext: {runAsUser: 1000, runAsGroup: 0, runAsNonRoot: true, fsGroup: 2, supplementalGroups: [3], sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}], seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: RuntimeDefault}, seLinuxOptions: {type: spc_t}}
                  tolerations: [{key: spot, operator: Exists, effect: NoExecute, tolerationSeconds: 60}, {key: pool, value: a}]
                  topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, minDomains: 2, nodeAffinityPolicy: Ignore, nodeTaintsPolicy: Honor, matchLabelKeys: [tier], labelSelector: {matchLabels: {a: b}}}]
                  affinity:
                    nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: NotIn, values: [old]}]}]},
                      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 5, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}]}
                    podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}, namespaces: [db], namespaceSelector: {matchLabels: {a: b}}, matchLabelKeys: [tier]}],
                      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 7, podAffinityTerm: {topologyKey: rack}}]}
                    podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, podAffinityTerm: {topologyKey: row, labelSelector: {matchLabels: {a: b}}}}]}
                  volumes:
                  - {name: config, configMap: {name: settings, defaultMode: 0644, items: [{key: a, path: b}]}}
                  - {name: tls, secret: {secretName: tls}}
                  - {name: logs, hostPath: {path: /var/log}}
                  - {name: scratch, emptyDir: {medium: Memory}}
                  - {name: share, nfs: {server: files, path: /share}}
                  - {name: data, persistentVolumeClaim: {claimName: data}}
                  - {name: vault, csi: {driver: vault.example, volumeAttributes: {role: web}}}
                  - {name: all, projected: {sources: [{secret: {name: a}}, {configMap: {name: b}}]}}
                  initContainers: [{name: first, image: "registry.example:5000/first"}, {name: side, image: side, restartPolicy: Always}]
                  containers:
                  - name: app
                    image: app:1
                    imagePullPolicy: Always
                    command: [serve]
                    args: [--port, "80"]
                    workingDir: /srv
                    ports: [{name: http, containerPort: 80, hostPort: 80}, {containerPort: 53, protocol: UDP}]
                    env:
                    - {name: PORT, value: "8080"}
                    - {name: EMPTY, value: ""}
                    - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
                    - {name: CPU, valueFrom: {resourceFieldRef: {resource: requests.cpu}}}
                    - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode}}}
                    - {name: TOKEN, valueFrom: {secretKeyRef: {name: token, key: token}}}
                    envFrom: [{prefix: A_, configMapRef: {name: more}}, {secretRef: {name: more}}]
                    resources: {requests: {cpu: 1.5, memory: 1Gi}, limits: {example.com/gpu: 1}}
                    resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
                    volumeMounts: [{name: config, mountPath: /etc/app, subPath: a}, {name: tls, mountPath: /tls, readOnly: true}]
                    livenessProbe: {httpGet: {port: http, httpHeaders: [{name: X-A, value: b}]}, initialDelaySeconds: 5, timeoutSeconds: 2}
                    readinessProbe: {grpc: {port: 81}, periodSeconds: 3, successThreshold: 2}
                    startupProbe: {httpGet: {port: 80, path: /up, scheme: HTTPS}, failureThreshold: 30}
                    lifecycle: {postStart: {exec: {command: [warm]}}, preStop: {sleep: {seconds: 5}}}
                    securityContext: {privileged: false, allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, runAsUser: 1, runAsGroup: 2, runAsNonRoot: true, capabilities: {add: [CHOWN], drop: [ALL]}, seccompProfile: {type: Unconfined}, appArmorProfile: {type: Unconfined}, seLinuxOptions: {type: spc_t}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: front, namespace: default}, spec: {type: NodePort, ports: [{name: a, port: 80, targetPort: 8080, nodePort: 30080}, {name: b, port: 81}]}}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: default}, data: {debug: "off", status: up}}
            ---
            {apiVersion: v1, kind: Secret, metadata: {name: token, namespace: default}, data: {token: aHVudGVyMg==}}
            ---
            {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: default}, spec: {minAvailable: 50%}}
            ---
            {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: default}, spec: {minReplicas: 2, maxReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
            ---
            {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: "web:view"}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}, subjects: [{kind: ServiceAccount, namespace: shop, name: web}]}
            ---
            {apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly, namespace: default}, spec: {schedule: "0 3 * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: task, image: task}]}}}}}}
            """;

    /** What is there, what is written in its place, and what the error must say. */
    private static final String EDITS = """
            apiVersion: apps/v1         | apiVersion: v1              | has no Deployment in v1
            apiVersion: batch/v1        | apiVersion: batch/v1beta1   | no longer serves batch/v1beta1
            Deployment\\nmetadata: {name: web | Deployment\\nmetadata: {name: my_web | metadata.name: expected at most 253
            name: front                 | name: front.end             | metadata.name: expected at most 63
            name: nightly               | name: a-name-that-is-longer-than-the-fifty-two-characters-allowed | may have 52
            version: "1.0"              | version: 1.0                | labels.version: expected text; put it in quotes
            version: "1.0"              | version: 1.0+build          | labels.version: expected at most 63
            scrape: "true"              | scrape: true                | put it in quotes
            value: "8080"               | value: 8080                 | env[0].value: expected text
            [--port, "80"]              | [--port, 80]                | args[1]: expected text
            debug: "off"                | debug: off                  | data.debug: expected text
            command: [serve]            | command: serve              | command: expected a list
            replicas: 2                 | replicas: "2"               | replicas: expected a whole number
            replicas: 2                 | replicas: -2                | replicas: is negative
            readOnly: true              | readOnly: "true"            | expected true or false
            targetPort: 8080            | targetPort: "8080"          | targetPort: expected a number with no quotes
            tier: front                 | tier: back                  | selector: does not match
            {app: web, tier             | {app: shop, tier            | selector: does not match
            type: RollingUpdate         | type: Recreate              | may not be set with the type Recreate
            maxSurge: 1                 | maxSurge: 0                 | may not both be 0
            dnsPolicy: Default          | restartPolicy: Never        | restartPolicy: must be Always
            dnsPolicy: Default          | activeDeadlineSeconds: 9    | only in a Job or a Pod
            operator: Exists,           | operator: Exists, value: a, | Exists takes no value
            effect: NoExecute           | effect: NoSchedule          | must be NoExecute
            maxSkew: 1                  | maxSkew: 0                  | maxSkew: expected a number from 1
            weight: 100                 | weight: 101                 | from 1 to 100
            In, values: [ssd]           | In                          | values: Exists and DoesNotExist take none
            defaultMode: 0644           | defaultMode: 644            | from 0 to 511
            {name: tls, secret          | {name: cert, secret         | none is named 'tls'
            {name: logs,                | {name: scratch,             | two have the name 'scratch'
            {name: logs,                | {name: logs, emptyDir: {},  | only one source
            {name: first,               | {name: app,                 | two have the name 'app'
            {name: first,               | {name: First,               | initContainers[0].name: expected
            {name: first,               | {name: first, startupProbe: {grpc: {port: 1}}, | only with restartPolicy: Always
            imagePullPolicy: Always     | imagePullPolicy: always     | one of Always, IfNotPresent, Never
            {name: http,                | {name: prometheus-metrics,  | at most 15
            containerPort: 53,          | containerPort: 70000,       | from 1 to 65535
            protocol: UDP               | protocol: udp               | one of TCP
            {name: POD,                 | {name: POD, value: hunter2, | may not be set with value
            memory: 1Gi                 | memroy: 1Gi                 | requests.memroy: expected cpu, memory
            memory: 1Gi                 | example.com/fpga: 1         | must be set, and equal the request
            example.com/gpu: 1          | cpu: 500m                   | is more than its limit
            {limits: {cpu: 4}}          | {requests: {cpu: 500m}}     | less cpu than its containers
            mountPath: /tls             | mountPath: /etc/app         | two have the mountPath
            subPath: a                  | subPath: /a                 | a relative path
            grpc: {port: 81},           | ''                          | needs exactly one of
            timeoutSeconds: 2           | successThreshold: 2         | must be 1
            privileged: false           | privileged: true            | in a privileged container
            {name: b, port: 81}         | {port: 81}                  | needs a name
            type: NodePort              | type: ClusterIP             | a nodePort needs
            aHVudGVyMg==                | hunter2                     | expected base64
            minAvailable: 50%           | minAvailable: 1, maxUnavailable: 1 | may not be set with minAvailable
            maxReplicas: 4              | maxReplicas: 1              | less than minReplicas
            namespace: shop,            | ''                          | subjects[0].namespace: is missing
            0 3 * * *                   | 0 0 3 * * *                 | five fields
            """;

    /** The one object that it is in, and what the error must say. */
    public record Mistake(String object, String error) {
        @Override
        public String toString() {
            return error;
        }
    }

    private Mistakes() {}

    public static List<Mistake> all() {
        return EDITS.lines()
                .map(line -> line.replace("\\n", "\n").replace("''", "").split(" *\\| *", -1))
                .map(edit -> new Mistake(
                        Stream.of(SOUND.split("---\n"))
                                .filter(one -> one.contains(edit[0]))
                                .findFirst()
                                .orElseThrow()
                                .replaceFirst(Pattern.quote(edit[0]), Matcher.quoteReplacement(edit[1])),
                        edit[2]))
                .toList();
    }
}
