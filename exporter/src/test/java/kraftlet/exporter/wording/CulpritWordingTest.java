package kraftlet.exporter.wording;

import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.scheduling.result.Culprit;
import org.junit.jupiter.api.Test;

class CulpritWordingTest {
    @Test
    void everyKindOfCulpritHasWords() {
        assertThat(CulpritWording.kinds()).containsExactlyInAnyOrder(Culprit.class.getPermittedSubclasses());
    }
}
