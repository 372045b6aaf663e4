package kraftlet.exporter.wording;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Culprit;

/** The table from each kind of culprit to its detail and its sentences. */
final class CulpritWording {
    record Sentences(String explanation, String remedy) {}

    private record Row(Function<Culprit, String> detail, Function<Culprit, Sentences> sentences) {}

    private static final Map<Class<?>, Row> ROWS = Map.ofEntries(
            row(Culprit.NoNodes.class, none -> "no nodes", none -> NodeWording.noNodes()),
            row(Culprit.NoMatchingNode.class, NodeWording::unmatched, NodeWording::noMatchingNode),
            row(Culprit.OnlyControlPlane.class, one -> one.affinity().toString(), CulpritWording::onlyControlPlane),
            row(Culprit.FeatureMissing.class, Culprit.FeatureMissing::feature, CulpritWording::featureMissing),
            row(Culprit.NotSelected.class, one -> one.unmet().toString(), NodeWording::notSelected),
            row(Culprit.TooLarge.class, one -> one.shortage().resource(), ResourceWording::tooLarge),
            row(Culprit.NoRoom.class, one -> one.shortage().resource(), ResourceWording::noRoom),
            row(Culprit.PortTaken.class, one -> one.port().toString(), ResourceWording::portTaken),
            row(Culprit.ClaimUnusable.class, VolumeWording::detail, VolumeWording::claimUnusable),
            row(Culprit.DriverMissing.class, Culprit.DriverMissing::driver, VolumeWording::driverMissing),
            row(Culprit.AttachLimit.class, Culprit.AttachLimit::driver, VolumeWording::attachLimit),
            row(Culprit.AttachLimitReported.class, VolumeWording::reportedDriver, VolumeWording::attachLimitReported),
            row(Culprit.DeviceClaimUnmade.class, Culprit.DeviceClaimUnmade::template, DeviceWording::unmade),
            row(Culprit.DeviceClaimMissing.class, DeviceWording::missingName, DeviceWording::missing),
            row(Culprit.DeviceClaimDeleting.class, Culprit.DeviceClaimDeleting::claim, DeviceWording::deleting),
            row(Culprit.DeviceClassMissing.class, Culprit.DeviceClassMissing::className, DeviceWording::classMissing),
            row(Culprit.DevicesElsewhere.class, Culprit.DevicesElsewhere::claim, DeviceWording::elsewhere),
            row(Culprit.NoDevices.class, one -> one.option().className(), DeviceWording::noDevices),
            row(Culprit.DevicesRefused.class, DeviceWording::refusedClass, DeviceWording::refused),
            row(Culprit.Tainted.class, one -> one.taint().key(), TaintWording::tainted),
            row(Culprit.NotReady.class, one -> one.longest().name(), TaintWording::notReady),
            row(Culprit.Cordoned.class, one -> one.longest().name(), TaintWording::cordoned),
            row(Culprit.NoPartner.class, InterPodWording::unmatched, InterPodWording::noPartner),
            row(
                    Culprit.NoCommonPartner.class,
                    one -> one.terms().get(0).selector().toString(),
                    InterPodWording::noCommonPartner),
            row(
                    Culprit.PartnersElsewhere.class,
                    Culprit.PartnersElsewhere::topologyKey,
                    InterPodWording::partnersElsewhere),
            row(Culprit.TopologyKeyMissing.class, one -> one.spread().topologyKey(), InterPodWording::keyMissing),
            row(Culprit.Skewed.class, one -> one.spread().topologyKey(), InterPodWording::skewed),
            row(Culprit.KeptApart.class, one -> one.term().topologyKey(), InterPodWording::keptApart));

    private CulpritWording() {}

    private static <C extends Culprit> Map.Entry<Class<?>, Row> row(
            Class<C> kind, Function<C, String> detail, Function<C, Sentences> sentences) {
        return Map.entry(kind, new Row(detail.compose(kind::cast), sentences.compose(kind::cast)));
    }

    private static Sentences onlyControlPlane(Culprit.OnlyControlPlane culprit) {
        return new Sentences(
                "No worker node matches " + culprit.affinity() + ". Only the control plane does ("
                        + Phrases.some(culprit.nodes()) + "), and it is closed to this pod.",
                "Correct the pod's nodeSelector or node affinity, or add or label a worker node that matches.");
    }

    private static Sentences featureMissing(Culprit.FeatureMissing culprit) {
        return new Sentences(
                "The pod needs a node that declares the feature " + culprit.feature() + ". None that it selects ("
                        + Phrases.some(culprit.nodes()) + ") declares all that it needs.",
                "Upgrade a node's kubelet or turn on the feature gate there, or do without the feature.");
    }

    /** Java 17 cannot check that a sealed type is covered, so a test does. */
    static Set<Class<?>> kinds() {
        return ROWS.keySet();
    }

    static String detail(Culprit culprit) {
        return requireNonNull(ROWS.get(culprit.getClass())).detail.apply(culprit);
    }

    static Words words(Culprit culprit) {
        Sentences sentences =
                requireNonNull(ROWS.get(culprit.getClass())).sentences.apply(culprit);
        return new Words(detail(culprit), sentences.explanation, sentences.remedy);
    }
}
