package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class DashboardsTest {
    private static final String DASHBOARDS = "kraftlet.exporter.monitoring.Dashboard#all";

    @ParameterizedTest
    @MethodSource(DASHBOARDS)
    void hasAStableUidAndTheFourVariables(Dashboard dashboard) {
        assertThat(dashboard.json().required("uid").asString()).isEqualTo("kraftlet-" + dashboard.name());
        assertThat(dashboard.variables())
                .extracting(variable -> variable.required("name").asString())
                .containsExactly("datasource", "cluster", "runtime", "project");
    }

    @Test
    void eachLinksToTheOther() {
        assertThat(Dashboard.FLEET.json().at("/links/0/url").asString()).startsWith("/d/kraftlet-cluster?");
        assertThat(Dashboard.CLUSTER.json().at("/links/0/url").asString()).startsWith("/d/kraftlet-fleet?");
    }

    @ParameterizedTest
    @MethodSource(DASHBOARDS)
    void everyPanelIsACoreOneWithADescriptionAUnitAndTheChosenDataSource(Dashboard dashboard) {
        assertThat(dashboard.panels()).allSatisfy(panel -> {
            assertThat(panel.required("type").asString()).isIn("stat", "table", "timeseries", "bargauge");
            assertThat(panel.required("description").asString()).isNotBlank();
            assertThat(panel.requiredAt("/fieldConfig/defaults/unit").asString())
                    .isNotBlank();
            assertThat(panel.findValues("datasource"))
                    .extracting(source -> source.required("uid").asString())
                    .containsOnly("${datasource}");
        });
    }

    @ParameterizedTest
    @MethodSource(DASHBOARDS)
    void onlyGraphsReadARangeSinceAStatWouldGoOnShowingItsLastGoodValue(Dashboard dashboard) {
        for (JsonNode panel : dashboard.panels()) {
            boolean isGraph = panel.required("type").asString().equals("timeseries");
            assertThat(panel.required("targets")).allSatisfy(target -> {
                assertThat(target.required("range").asBoolean()).isEqualTo(isGraph);
                assertThat(target.required("instant").asBoolean()).isEqualTo(!isGraph);
            });
        }
    }

    @ParameterizedTest
    @MethodSource(DASHBOARDS)
    void panelsHaveTheirOwnIdsAndPlaces(Dashboard dashboard) {
        JsonNode panels = dashboard.json().required("panels");
        assertThat(panels).extracting(panel -> panel.required("id").asInt()).doesNotHaveDuplicates();

        List<Rectangle> taken = new ArrayList<>();
        for (JsonNode panel : panels) {
            JsonNode at = panel.required("gridPos");
            Rectangle place = new Rectangle(
                    at.required("x").asInt(),
                    at.required("y").asInt(),
                    at.required("w").asInt(),
                    at.required("h").asInt());
            assertThat(place.getMaxX()).isLessThanOrEqualTo(24);
            assertThat(taken).as(panel.required("title").asString()).noneMatch(place::intersects);
            taken.add(place);
        }
    }
}
