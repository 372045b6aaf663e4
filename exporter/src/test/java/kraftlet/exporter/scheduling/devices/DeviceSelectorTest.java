package kraftlet.exporter.scheduling.devices;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceSelectorTest {
    private static final Map<String, Object> ATTRIBUTES =
            Map.of("model", "a100", "cores", 8L, "ecc", true, "bus.example/slot", "x && y");

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            device.driver == "gpu.example"; YES
            device.driver=='nic.example'; NO
            device.driver != "nic.example"; YES
            device.attributes["gpu.example"].model == "a100"; YES
            device.attributes['gpu.example']['model'] != 'a100'; NO
            device.attributes["bus.example"].slot == "x && y"; YES
            device.attributes["gpu.example"].cores >= 8 && device.attributes["gpu.example"].cores < 9; YES
            device.attributes["gpu.example"].cores > 8 || device.attributes["gpu.example"].cores <= 7; NO
            device.attributes["gpu.example"].ecc; YES
            !device.attributes["gpu.example"].ecc; NO
            !(device.driver == "nic.example") && (false || true); YES
            true || false && false; YES
            (true || false) && (false); NO
            device.driver == "nic.example" && device.capacity["nic.example"].speed.isGreaterThan(quantity("1G")); NO
            device.driver == "gpu.example" && device.capacity["gpu.example"].memory.isGreaterThan(quantity("1G")); UNKNOWN
            device.attributes["gpu.example"].absent == "x"; UNKNOWN
            device.attributes["bus.example"].model == "a100"; UNKNOWN
            device.attributes["gpu.example"].cores == "8"; UNKNOWN
            false && true ? true : true; UNKNOWN
            true // && false; UNKNOWN
            cel.bind(d, device.driver, false && d == "x") == false; UNKNOWN
            """)
    void judgesWhatItCanAndAdmitsToTheRest(String expression, Truth expected) {
        assertThat(DeviceSelector.parse(expression).test("gpu.example", ATTRIBUTES))
                .isEqualTo(expected);
    }

    @Test
    void deepNestingIsUnknownAndOverflowsNoStack() {
        String nested = "(".repeat(5000) + "true" + ")".repeat(5000);

        assertThat(DeviceSelector.parse(nested).test("gpu.example", ATTRIBUTES)).isEqualTo(Truth.UNKNOWN);
    }
}
