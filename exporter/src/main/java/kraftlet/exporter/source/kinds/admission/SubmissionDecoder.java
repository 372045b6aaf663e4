package kraftlet.exporter.source.kinds.admission;

import java.util.stream.Stream;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.PodResources;
import kraftlet.exporter.model.PodResources.Stated;
import kraftlet.exporter.model.Submission;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** Decodes what the API server reads of a pod to admit it. */
public final class SubmissionDecoder {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
    private static final Schema POD_AFFINITY = Schema.EMPTY.objects(
            2,
            PREFERRED,
            Schema.EMPTY.object(
                    2,
                    "podAffinityTerm",
                    Schema.EMPTY.texts(2, "namespaces").object(4, "namespaceSelector", Schema.EMPTY)));

    /** The fields of a pod's spec that nothing else reads. */
    public static final Schema SPEC = Schema.EMPTY
            .integer(5, "activeDeadlineSeconds")
            .text(8, "serviceAccountName")
            .text(9, "serviceAccount")
            .object(
                    18,
                    "affinity",
                    Schema.EMPTY.object(2, "podAffinity", POD_AFFINITY).object(3, "podAntiAffinity", POD_AFFINITY))
            .text(24, "priorityClassName")
            .union(SecurityDecoder.SPEC);

    private SubmissionDecoder() {}

    public static Submission decode(Fields spec, PodResources resources, Pool pool) {
        String account = spec.text("serviceAccountName", spec.text("serviceAccount"));
        return pool.share(new Submission(
                account.equals("default") ? "" : Text.clip(account, 253),
                Text.clip(spec.text("priorityClassName"), 253),
                spec.has("activeDeadlineSeconds"),
                spec.has("affinity") && crossesNamespaces(spec.object("affinity")),
                spec.objects("volumes").stream().anyMatch(volume -> volume.has("emptyDir")),
                pool.share(resources, SubmissionDecoder::compact),
                pool.share(SecurityDecoder.violations(spec))));
    }

    private static boolean crossesNamespaces(Fields affinity) {
        return Stream.of(affinity.object("podAffinity"), affinity.object("podAntiAffinity"))
                .flatMap(terms -> Stream.concat(
                        terms.objects(REQUIRED).stream(),
                        terms.each(PREFERRED, term -> term.object("podAffinityTerm")).stream()))
                .anyMatch(term -> term.has("namespaceSelector")
                        || !term.texts("namespaces").isEmpty());
    }

    private static PodResources compact(PodResources resources) {
        return new PodResources(
                resources.containers().stream().map(SubmissionDecoder::compact).toList(),
                compact(resources.podLevel()),
                Immutable.map(resources.overhead()));
    }

    private static Stated compact(Stated stated) {
        return new Stated(stated.init(), Immutable.map(stated.requests()), Immutable.map(stated.limits()));
    }
}
