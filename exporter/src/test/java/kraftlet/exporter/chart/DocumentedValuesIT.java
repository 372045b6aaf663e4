package kraftlet.exporter.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentedValuesIT {
    private static final Pattern EXAMPLE = Pattern.compile("```yaml\n(# values\\.yaml.*?)```", Pattern.DOTALL);

    @ParameterizedTest
    @ValueSource(strings = {"install", "otlp", "security"})
    void everyValuesExampleRendersAndChangesTheRelease(String page) {
        Chart.Render defaults = Chart.render("{}");
        String text = Scratch.read(Repository.path("docs/" + page + ".md"));

        assertThat(EXAMPLE.matcher(text).results().map(match -> match.group(1)))
                .isNotEmpty()
                .allSatisfy(values -> assertThat(Chart.render(values)).isNotEqualTo(defaults));
    }

    @Test
    void theChartsReadmeNamesEveryTopLevelValue() {
        String readme = Scratch.read(Repository.path("chart/README.md"));

        assertThat(Json.yaml(Scratch.read(Repository.path("chart/values.yaml"))).propertyNames())
                .isNotEmpty()
                .allSatisfy(key -> assertThat(readme).containsPattern("`" + key + "[`.]"));
    }
}
