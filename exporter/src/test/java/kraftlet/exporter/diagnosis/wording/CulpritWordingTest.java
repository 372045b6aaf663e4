package kraftlet.exporter.diagnosis.wording;

import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.scheduling.Culprit;
import org.junit.jupiter.api.Test;

class CulpritWordingTest {
    @Test
    void everyKindOfCulpritHasWords() {
        assertThat(CulpritWording.kinds()).containsExactlyInAnyOrder(Culprit.class.getPermittedSubclasses());
    }
}
