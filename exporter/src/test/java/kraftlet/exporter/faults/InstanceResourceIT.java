package kraftlet.exporter.faults;

import static kraftlet.exporter.faults.Observed.TO_RECOVER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Manifests;
import org.junit.jupiter.api.Test;

/** The Instance resource comes and goes under a running exporter. */
class InstanceResourceIT {
    @Test
    void picksUpTheInstanceResourceAndLetsItGo() {
        try (ControlPlane plane = ControlPlane.start()) {
            Tenant tenant = Tenant.with(plane, "kept");
            try (Observed observed = Observed.through(plane.url(), tenant)) {
                observed.awaitStuck("kept");
                assertThat(observed.state("instances")).isEqualTo("absent");

                plane.installInstanceCrd();
                plane.api().create(Manifests.instance(tenant.namespace(), "podless"));
                observed.assertRecovers();
                assertThat(observed.stuck()).containsExactlyInAnyOrder("kept", "podless");
                assertThat(observed.state("instances")).isEqualTo("live");

                plane.removeInstanceCrd();
                observed.awaitState(TO_RECOVER, "absent", List.of("instances"));
                observed.assertRecovers();
                assertThat(observed.stuck()).containsExactly("kept");
            }
        }
    }
}
