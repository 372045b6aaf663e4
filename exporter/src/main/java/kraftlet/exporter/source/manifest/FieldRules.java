package kraftlet.exporter.source.manifest;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.manifest.KnownFields.Part;
import org.jspecify.annotations.Nullable;

/** What the API server demands of single fields. A rule names its fields as Type.field, or as *.field for any type. */
final class FieldRules {
    private static final String LABEL = "[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?";
    private static final String SUBDOMAIN = "(?=.{1,253}$)(?!.*(?:\\.[-.]|-\\.))[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?";
    private static final String WORD = "[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";

    static final Format DNS_LABEL = new Format(LABEL, "at most 63 lower-case letters, digits and inner '-'");
    static final Format DNS_NAME =
            new Format(SUBDOMAIN, "at most 253 lower-case letters, digits, and inner '-' and '.'");
    private static final Format KEY = new Format(
            "(?:[a-z0-9](?:[-a-z0-9.]{0,251}[a-z0-9])?/)?" + WORD,
            "a key such as example.com/name, with at most 63 characters after the '/'");
    private static final Format LABEL_VALUE =
            new Format("(?:" + WORD + ")?", "at most 63 letters, digits, and inner '-', '_' and '.'");
    private static final Format DATA_KEY =
            new Format("[-._a-zA-Z0-9]{1,253}", "a key of letters, digits, '-', '_' and '.'");
    private static final String PORT_NAME = "(?=[-0-9]*[a-z])(?!.*--)[a-z0-9](?:[-a-z0-9]{0,13}[a-z0-9])?";
    private static final String PORT_NAME_WORDS = "a name of at most 15 lower-case letters, digits and inner '-'";

    record Format(Predicate<String> accepts, String words) {
        Format(String pattern, String words) {
            this(Pattern.compile(pattern).asMatchPredicate(), words);
        }

        /** The value is never quoted, since it may be a secret in the wrong place. */
        void check(Part part, String field, String value) {
            if (!accepts.test(value)) {
                throw part.bad(field, "expected " + words);
            }
        }
    }

    private static final Map<String, List<String>> REQUIRED = Stream.of(words("""
            ContainerPort.containerPort EnvVar.name VolumeMount.name VolumeMount.mountPath
            Volume.name HostPathVolumeSource.path PersistentVolumeClaimVolumeSource.claimName SecretVolumeSource.secretName
            ConfigMapVolumeSource.name ConfigMapEnvSource.name SecretEnvSource.name ConfigMapKeySelector.key
            SecretKeySelector.key KeyToPath.key KeyToPath.path NFSVolumeSource.server NFSVolumeSource.path
            HTTPGetAction.port TCPSocketAction.port NodeSelector.nodeSelectorTerms PodAffinityTerm.topologyKey
            WeightedPodAffinityTerm.weight WeightedPodAffinityTerm.podAffinityTerm PreferredSchedulingTerm.weight
            TopologySpreadConstraint.maxSkew TopologySpreadConstraint.topologyKey TopologySpreadConstraint.whenUnsatisfiable
            HorizontalPodAutoscalerSpec.scaleTargetRef
            ServicePort.port HTTPIngressPath.pathType HTTPIngressPath.backend IngressServiceBackend.port
            RoleBinding.roleRef ClusterRoleBinding.roleRef PolicyRule.verbs RuntimeClass.handler"""))
            .map(field -> field.split("\\.", 2))
            .collect(Collectors.groupingBy(
                    field -> field[0], Collectors.mapping(field -> field[1], Collectors.toList())));

    private static final Map<String, Format> VALUES = new HashMap<>();
    private static final Map<String, Format> KEYS = new HashMap<>();

    static {
        rule(
                VALUES,
                DNS_LABEL,
                "ObjectMeta.namespace Container.name Volume.name ServicePort.name PodSpec.hostname PodSpec.subdomain StatefulSetSpec.serviceName");
        rule(
                VALUES,
                DNS_NAME,
                "PodSpec.serviceAccountName PodSpec.priorityClassName PodSpec.runtimeClassName PodSpec.nodeName ConfigMapKeySelector.name SecretKeySelector.name PersistentVolumeClaimSpec.storageClassName");
        rule(VALUES, LABEL_VALUE, "*.labels *.matchLabels PodSpec.nodeSelector ServiceSpec.selector");
        rule(KEYS, KEY, "*.labels *.matchLabels PodSpec.nodeSelector ServiceSpec.selector");
        rule(KEYS, new Format(key -> KEY.accepts.test(key.toLowerCase(Locale.ROOT)), KEY.words), "*.annotations");
        rule(KEYS, DATA_KEY, "ConfigMap.data ConfigMap.binaryData Secret.data Secret.stringData");
        rule(
                KEYS,
                new Format(
                        "cpu|memory|ephemeral-storage|hugepages-.+|.+/.+",
                        "cpu, memory, ephemeral-storage, or a name such as example.com/gpu"),
                "ResourceRequirements.requests ResourceRequirements.limits");
        rule(
                VALUES,
                KEY,
                "Toleration.key PodAffinityTerm.topologyKey LabelSelectorRequirement.key NodeSelectorRequirement.key");
        rule(VALUES, new Format(FieldRules::isBase64, "base64; plain text goes in stringData"), "Secret.data");
        rule(VALUES, new Format("[ -<>-~]+", "printable ASCII with no '='"), "EnvVar.name");
        rule(VALUES, new Format("\\S(?:.*\\S)?", "no space at either end"), "Container.image");
        rule(
                VALUES,
                new Format("(?!/)(?!(?:.*/)?\\.\\.(?:/|$)).*", "a relative path with no '..'"),
                "VolumeMount.subPath KeyToPath.path");
        rule(
                VALUES,
                new Format("\\s*(?:@\\w+(?: \\S+)?|\\S+(?:\\s+\\S+){4})\\s*", "five fields, or a word such as @daily"),
                "CronJobSpec.schedule");
        rule(VALUES, new Format(PORT_NAME, PORT_NAME_WORDS), "ContainerPort.name");
        Format port = between(1, 65_535);
        rule(VALUES, port, "ContainerPort.containerPort ServicePort.port GRPCAction.port ServiceBackendPort.number");
        rule(VALUES, between(0, 65_535), "ContainerPort.hostPort ServicePort.nodePort");
        rule(
                VALUES,
                new Format(
                        port.accepts.or(Pattern.compile(PORT_NAME).asMatchPredicate()),
                        port.words + ", or " + PORT_NAME_WORDS),
                "HTTPGetAction.port TCPSocketAction.port");
        rule(VALUES, between(1, 100), "*.weight");
        rule(VALUES, between(0, 511), "*.defaultMode KeyToPath.mode");
        rule(
                VALUES,
                between(1, Integer.MAX_VALUE),
                "*.maxSkew *.minDomains *.maxReplicas PodSpec.activeDeadlineSeconds");
        rule(
                VALUES,
                between(0, Integer.MAX_VALUE),
                "*.minReadySeconds *.revisionHistoryLimit *.backoffLimit *.ttlSecondsAfterFinished *.runAsUser *.runAsGroup *.fsGroup *.initialDelaySeconds *.timeoutSeconds *.periodSeconds *.failureThreshold");
        oneOf("Always IfNotPresent Never", "Container.imagePullPolicy");
        oneOf("Always OnFailure Never", "PodSpec.restartPolicy Container.restartPolicy");
        oneOf("TCP UDP SCTP", "*.protocol");
        oneOf("HTTP HTTPS", "HTTPGetAction.scheme");
        oneOf("ClusterFirst ClusterFirstWithHostNet Default None", "PodSpec.dnsPolicy");
        oneOf("NoSchedule PreferNoSchedule NoExecute", "Toleration.effect");
        oneOf("Equal Exists Lt Gt", "Toleration.operator");
        oneOf("In NotIn Exists DoesNotExist", "LabelSelectorRequirement.operator");
        oneOf("In NotIn Exists DoesNotExist Gt Lt", "NodeSelectorRequirement.operator");
        oneOf("DoNotSchedule ScheduleAnyway", "*.whenUnsatisfiable");
        oneOf("Honor Ignore", "*.nodeAffinityPolicy *.nodeTaintsPolicy");
        oneOf("RuntimeDefault Unconfined Localhost", "SeccompProfile.type AppArmorProfile.type");
        oneOf(
                "DirectoryOrCreate Directory FileOrCreate File Socket CharDevice BlockDevice",
                "HostPathVolumeSource.type");
        oneOf("RollingUpdate Recreate", "DeploymentStrategy.type");
        oneOf("RollingUpdate OnDelete", "DaemonSetUpdateStrategy.type");
        oneOf("RollingUpdate OnDelete Recreate", "StatefulSetUpdateStrategy.type");
        oneOf("OrderedReady Parallel", "*.podManagementPolicy");
        oneOf("Allow Forbid Replace", "*.concurrencyPolicy");
        oneOf("NonIndexed Indexed", "*.completionMode");
        oneOf("ReadWriteOnce ReadOnlyMany ReadWriteMany ReadWriteOncePod", "*.accessModes");
        oneOf("Filesystem Block", "*.volumeMode");
        oneOf("ClusterIP NodePort LoadBalancer ExternalName", "ServiceSpec.type");
        oneOf("Exact Prefix ImplementationSpecific", "*.pathType");
    }

    private FieldRules() {}

    private static String[] words(String text) {
        return text.split("\\s");
    }

    private static void rule(Map<String, Format> rules, Format format, String fields) {
        Stream.of(words(fields)).forEach(field -> rules.put(field, format));
    }

    private static void oneOf(String values, String fields) {
        rule(VALUES, new Format(Set.of(words(values))::contains, "one of " + String.join(", ", words(values))), fields);
    }

    private static Format between(long least, long most) {
        return new Format(
                text -> ObjectTrees.whole(text).stream().anyMatch(number -> number >= least && number <= most),
                "a number from " + least + " to " + most);
    }

    private static boolean isBase64(String text) {
        String joined = text.replace("\n", "").replace("\r", "");
        return joined.length() % 4 == 0 && joined.matches("[A-Za-z0-9+/]*+={0,2}");
    }

    static void check(Part part) {
        Fields fields = part.fields();
        for (String field : REQUIRED.getOrDefault(part.type(), List.of())) {
            if (!isSet(fields, field)) {
                throw part.bad(field, "is missing");
            }
        }
        for (String field : fields.keys()) {
            Object value = fields.values().get(field);
            Format values = VALUES.getOrDefault(part.type() + "." + field, VALUES.get("*." + field));
            Format keys = KEYS.getOrDefault(part.type() + "." + field, KEYS.get("*." + field));
            if (value instanceof Map<?, ?> map) {
                map.forEach((key, one) -> {
                    check(keys, part, field + "." + key, key);
                    check(values, part, field + "." + key, one);
                });
            } else if (isSet(fields, field)) {
                (value instanceof List<?> list ? list : List.of(value)).forEach(one -> check(values, part, field, one));
            }
        }
    }

    private static void check(@Nullable Format format, Part part, String field, Object value) {
        if (format != null && value instanceof String text) {
            format.check(part, field, text);
        }
    }

    /** Empty text and an empty list are as good as nothing. */
    static boolean isSet(Fields fields, String field) {
        Object value = fields.values().get(field);
        return value != null && !value.equals("") && !value.equals(List.of());
    }
}
