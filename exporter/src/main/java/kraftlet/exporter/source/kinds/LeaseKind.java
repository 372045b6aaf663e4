package kraftlet.exporter.source.kinds;

import java.time.Duration;
import java.time.Instant;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** The control plane's leader Leases. The nodes' own Leases, which are renewed far more often, are never asked for. */
final class LeaseKind {
    private static final Schema SCHEMA = Metadata.object(Metadata.NAME)
            .object(
                    2,
                    "spec",
                    Schema.EMPTY
                            .text(1, "holderIdentity")
                            .integer(2, "leaseDurationSeconds")
                            .time(4, "renewTime"));

    static final KindReader KIND = KindReader.protobuf(ApiResource.LEASES, SCHEMA, LeaseKind::decode)
            .only("metadata.namespace=" + Lease.NAMESPACE, LeaseKind::isLeaders);

    private LeaseKind() {}

    private static boolean isLeaders(Fields lease) {
        Fields metadata = lease.object("metadata");
        return metadata.text("namespace").equals(Lease.NAMESPACE)
                && (metadata.text("name").contains("scheduler")
                        || metadata.text("name").equals("kube-controller-manager"));
    }

    private static Lease decode(Key key, Fields object, Pool pool) {
        Fields spec = object.object("spec");
        Instant renewed = spec.time("renewTime");
        return new Lease(
                key,
                Text.clip(spec.text("holderIdentity"), 253),
                renewed == null ? null : renewed.truncatedTo(Lease.PRECISION),
                Duration.ofSeconds(spec.integer("leaseDurationSeconds", 15)));
    }
}
