package kraftlet.exporter.web;

import static kraftlet.exporter.fixtures.Dumps.*;
import static kraftlet.exporter.web.LargeIncident.instanceOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import kraftlet.exporter.fixtures.Shop;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Following a link, finding a customer and comparing problems, on a phone and a laptop, in Chromium. */
class PageLookupIT extends ServedInBrowser {
    private static final Snapshot FIVE_PROBLEMS = LargeIncident.withFiveProblems();
    private static final Path PICTURES = Scratch.folder("page-lookups");

    @BeforeEach
    void pickUpThePhone() {
        served.show(INCIDENT);
        browser.screen(390, 720, false);
    }

    private void open(String query) {
        browser.open(served.url("/" + query));
    }

    @Test
    void aProjectOrAnInstanceLeadsThePhonesFirstScreenAndTheTitle() {
        open("");
        browser.screenshot(PICTURES.resolve("phone.png"));
        browser.click("harbor");
        assertThat(browser.title()).startsWith("project harbor: 70 stuck");
        assertThat(browser.onScreen("#focus")).singleElement().asString().contains("harbor: 0 of 70 running");
        assertThat(browser.onScreen(".problem h3")).isNotEmpty();
        browser.screenshot(PICTURES.resolve("phone-project.png"));

        open("?namespace=ns-a1&name=web-7");
        assertThat(browser.title()).startsWith("ns-a1/web-7: 1 stuck");
        assertThat(browser.onScreen("#focus")).singleElement().asString().contains("ns-a1/web-7");
        assertThat(browser.onScreen(".problem h3")).singleElement().asString().contains("full");
        browser.screenshot(PICTURES.resolve("phone-instance.png"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"?namespace=ns-a1&name=web-7", "?project=orchard", "?cause=insufficient_capacity"})
    void aSearchFindsAnotherInstanceWhateverWasOpen(String query) {
        open(query);

        browser.search("api-3");

        assertThat(browser.texts(NAMES)).containsExactly("ns-a3/api-3");
        assertThat(browser.texts("#filters a")).containsExactly("search: api-3 ×", "Show all");
    }

    @Test
    void aProjectIsFoundInAnyCase() {
        open("?project=Harbor");

        assertThat(browser.title()).startsWith("project harbor: 70 stuck");
        assertThat(browser.texts(".problem")).hasSize(2);
    }

    @Test
    void aNameThatIsWellIsToldFromOneThatNothingHas() {
        served.show(snapshot(Shop.with()));
        open("");

        browser.search("db-5");
        assertThat(browser.text("#focus")).contains("ns-c3/db-5 is running");
        assertThat(browser.title()).startsWith("db-5: nothing stuck");

        browser.search("shpo");
        assertThat(browser.text("#focus")).contains("nothing of that name");
        assertThat(browser.title()).startsWith("shpo: not found");
        browser.screenshot(PICTURES.resolve("phone-typo.png"));

        browser.click("workload shop");
        assertThat(browser.text("#focus")).contains("shop: 3 of 5 running");
    }

    @ParameterizedTest
    @ValueSource(strings = {"?name=typo", "?name=db-0", "?q=typo", "?project=harbor"})
    void whileTheDataIsStaleNothingIsKnownOfAnyName(String query) {
        served.show(degraded(INCIDENT, ApiResource.PODS, SourceHealth.State.STALE, true, NOW.minusSeconds(120)));

        open(query);

        assertThat(browser.title()).contains(": not known");
        assertThat(browser.text("#focus"))
                .contains("Not known")
                .doesNotContain("nothing of that name", "Nothing of it");
    }

    @ParameterizedTest
    @CsvSource({"utm_source=chat, ''", "cause=foo, foo", "q=%zz, is malformed", "ref=chat, 'ref'"})
    void aLinkWithStrayParametersStillOpens(String stray, String note) {
        open("?project=harbor&" + stray);

        assertThat(browser.title()).startsWith("project harbor: 70 stuck");
        assertThat(browser.texts(".ignored")).hasSize(note.isEmpty() ? 0 : 1).allMatch(text -> text.contains(note));
    }

    /** With -Dscreenshot.update, this draws the manual's picture too. */
    @Test
    void fiveProblemsFitALaptopsScreenUnderOneCount() {
        served.show(FIVE_PROBLEMS);
        browser.screen(1280, 800, false);

        open("");

        browser.screenshot(
                System.getProperty("screenshot.update") == null
                        ? PICTURES.resolve("laptop.png")
                        : Repository.path("docs/status-page.png"));
        assertThat(browser.onScreen(".problem")).hasSize(5);
        assertThat(browser.run("new Set([...document.querySelectorAll('.problem .fault')].map(e => e.offsetLeft)).size")
                        .asInt())
                .isEqualTo(1);
        assertThat(browser.title()).contains(": 303 stuck");
        assertThat(browser.text("#verdict")).startsWith("303 are stuck (301 instances and 2 workloads) in 5 problems");
        assertThat(browser.text(".runtime")).doesNotContain("stuck");
        browser.click("The node is lost");
        browser.screenshot(PICTURES.resolve("laptop-problem.png"));
    }

    @Test
    void aTenantsFaultAndAFullRuntimeAreBothInTheTitle() {
        served.show(snapshot(
                node("k").labels(KRAFTLET),
                instanceOf("ns-a1", running("db-0", "k")).requests("cpu: 4"),
                rejected("huge").requests("cpu: 64")));

        open("");

        assertThat(browser.title()).startsWith(Served.CLUSTER + ": 1 stuck (tenants), no room");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "?project=harbor", "?cause=insufficient_capacity&page=2", "?name=web-7", "?name=web-7777"})
    void everyTargetOnAPhoneFitsAFinger(String query) {
        served.show(FIVE_PROBLEMS);
        open(query);
        browser.unfold("details");
        String targets = "a, summary, button, input";

        assertThat(browser.texts(targets)).isNotEmpty();
        assertThat(browser.texts(targets, "e.offsetWidth < 44 || e.offsetHeight < 44"))
                .isEmpty();
        assertThat(browser.run("document.documentElement.scrollWidth").asInt()).isEqualTo(390);
    }
}
