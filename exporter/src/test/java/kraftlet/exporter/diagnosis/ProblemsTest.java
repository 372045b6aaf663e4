package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Map;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Selection;
import kraftlet.exporter.report.SubjectType;
import kraftlet.exporter.report.Tenancy;
import org.junit.jupiter.api.Test;

class ProblemsTest {
    private static Item typo(String name, String reason) {
        return podIn("Pending", name, 3600, "state: {waiting: {reason: " + reason + "}}")
                .labels(MANAGED);
    }

    private static Report incident() {
        return judge(
                node("k").labels(KRAFTLET),
                typo("a", "ErrImagePull"),
                typo("b", "ImagePullBackOff"),
                typo("c", "ErrImagePull").metadata("namespace: apps-staging"),
                creating("workload", 9000),
                creating("slow", 100).labels(MANAGED),
                instance("x"),
                instance("y"));
    }

    @Test
    void thePlatformComesFirstThenInstancesThenTheLargest() {
        assertThat(incident().problems())
                .extracting(
                        Problem::cause,
                        Problem::subject,
                        problem -> problem.findings().size())
                .containsExactly(
                        tuple(Cause.NO_POD, SubjectType.INSTANCE, 2),
                        tuple(Cause.NOT_STARTING, SubjectType.INSTANCE, 1),
                        tuple(Cause.NOT_STARTING, SubjectType.WORKLOAD, 1),
                        tuple(Cause.BAD_IMAGE_OR_CONFIG, SubjectType.INSTANCE, 3));
    }

    @Test
    void aProblemKeepsItsIdUnderAFilterAndCountsWhatTheFilterKeeps() {
        Problem whole = incident().problems().get(3);
        Scope scope = Scope.ALL.with(Scope.Field.PROBLEM, whole.id()).with(Scope.Field.PROJECT, "apps");

        assertThat(whole.summary())
                .startsWith("3 unikraft instances of 2 projects are stranded: ")
                .endsWith(" (ImagePullBackOff).");
        assertThat(whole.projects()).containsExactly(Map.entry("apps", 2), Map.entry("apps-staging", 1));
        assertThat(Problem.of(Selection.of(incident(), scope).findings()))
                .extracting(Problem::id, Problem::pods)
                .containsExactly(tuple(whole.id(), 2));
    }

    @Test
    void anEmptyFilterMatchesNothing() {
        assertThat(Selection.of(incident(), Scope.ALL.with(Scope.Field.PROJECT, ""))
                        .findings())
                .isEmpty();
    }

    @Test
    void aFindingCarriesTheNamesThatItsOwnerKnows() {
        Finding finding = only(
                node("k").labels(KRAFTLET),
                object("Namespace", "apps").labels("meta.datumapis.com/upstream-namespace: shop"),
                instance("p").labels("compute.datumapis.com/location: dfw, compute.datumapis.com/workload-name: web"),
                creating("p", 3600));

        assertThat(finding.tenancy()).isEqualTo(new Tenancy("unikraft", "apps", "dfw", "web", "shop"));
        assertThat(finding.node()).isEqualTo("k");
    }
}
