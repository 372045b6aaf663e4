package kraftlet.exporter.web;

import static kraftlet.exporter.fixtures.Dumps.*;
import static kraftlet.exporter.web.LargeIncident.instanceOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Incident;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The page as an on-call engineer uses it, in Chromium. */
class StatusPageIT extends ServedInBrowser {
    private static final String COLOUR = "getComputedStyle(document.body).borderTopColor";

    @BeforeEach
    void open() {
        served.show(INCIDENT);
        browser.screen(1200, 800, false);
        browser.open(served.url("/"));
    }

    @Test
    void aLargeIncidentIsTwoProblemsWithTheWorstOnTop() {
        assertThat(browser.title()).startsWith(Served.CLUSTER + ": 300 stuck");
        assertThat(browser.text("h1")).isEqualTo(Served.CLUSTER);
        assertThat(browser.text("#verdict")).contains("300 instances are stuck in 2 problems", "no room");
        assertThat(browser.text(".runtime"))
                .contains("not serving", "2 running", "0 × d1-standard-2", "kraftlet-host-a", "memory 88%");
        assertThat(browser.texts(".problem")).hasSize(2);
        assertThat(browser.texts(".problem").get(0))
                .contains(
                        "240 instances",
                        "orchard 160",
                        "orchard-staging 50",
                        "harbor 30",
                        "platform's fault",
                        "insufficient_capacity");
        browser.unfold(".problem details");
        assertThat(browser.texts(".problem").get(0))
                .contains("since 2026-09-14 18:16:40 UTC", "Nodes left", "Remedy", "Fault");
        assertThat(browser.run("document.documentElement.scrollHeight").asInt()).isLessThan(2000);
    }

    @Test
    void theMembersOfAProblemPageWithNoneLostOrRepeated() {
        browser.unfold(".problem details");
        browser.click("Show all 240");
        Set<String> seen = new HashSet<>(browser.texts(NAMES));
        while (!browser.texts("a[rel=next]").isEmpty()) {
            browser.click("Next");
            assertThat(browser.texts(NAMES)).isNotEmpty().allMatch(seen::add);
        }

        assertThat(seen).hasSize(240);
    }

    @Test
    void aSearchIsExactAndAFilterStaysVisibleUntilItIsRemoved() {
        browser.search("ns-a1/web-1");
        assertThat(browser.texts(NAMES)).containsExactly("ns-a1/web-1");

        browser.search("orchard");
        assertThat(browser.text("#list")).contains("180 of 300");

        browser.click("Show all");
        browser.click("harbor");
        browser.search("node_lost");
        assertThat(browser.texts("#filters a")).containsExactly("project: harbor ×", "search: node_lost ×", "Show all");
        assertThat(browser.text("#list")).contains("40 of 300");
        assertThat(browser.text("#verdict")).contains("Whole cluster: 300 stuck");
        assertThat(Json.parse(Http.body(Http.get(browser.run("json.href").asString())))
                        .get("findings"))
                .hasSize(40);

        browser.click("project: harbor");
        assertThat(browser.text("#list")).contains("60 of 300");
    }

    @Test
    void namesAndNodesAreLinksToTheirFindings() {
        browser.click("kraftlet-host-c");
        assertThat(browser.text("#list")).contains("1 problem", "60 of 300");

        browser.click("Show all");
        browser.unfold(".problem details");
        browser.click("ns-a1/web-1");
        assertThat(browser.texts(NAMES)).containsExactly("ns-a1/web-1");
        assertThat(browser.text(".problem")).contains("Per node", "no_matching_node", "worker-1");

        browser.search("kraftlet-host-c");
        assertThat(browser.text("#list")).contains("60 of 300");
    }

    @Test
    void aClickSelectsARemedysCommandAndNothingElse() {
        served.show(LargeIncident.withFiveProblems());
        browser.open(served.url("/?name=worker-0"));

        assertThat(browser.texts("code", "getComputedStyle(e).userSelect === 'all'"))
                .containsExactly("kubectl logs -n ns-a2 worker-0 -c app --previous");
    }

    @Test
    void anUpdateKeepsTheReadersPlaceAndWhatTheyAreTyping() {
        browser.screen(1200, 500, false);
        browser.unfold(".problem details");
        browser.run("""
                var row = document.querySelector('.problem:last-of-type tbody tr');
                sources.open = true; q.focus(); q.value = 'half typed'; row.scrollIntoView({block: 'center'});""");
        double top = browser.run("row.getBoundingClientRect().top").asDouble();

        Object[] worse = new Object[100];
        for (int i = 0; i < worse.length; i++) {
            worse[i] = instanceOf("ns-a3", pod("job-" + i)).spec("schedulerName: other");
        }
        served.show(LargeIncident.with(worse));
        lookUntil(Served.CLUSTER + ": 400 stuck");

        assertThat(browser.texts(".problem")).hasSize(3);
        assertThat(browser.run("row.getBoundingClientRect().top").asDouble()).isCloseTo(top, within(2.0));
        assertThat(browser.run("[sources.open, document.activeElement.id, q.value].join()")
                        .asString())
                .isEqualTo("true,q,half typed");
    }

    @Test
    void itFitsAPhoneWithWholeWordsAndFollowsDarkMode() {
        Path pictures = Scratch.folder("status-page");
        String light =
                browser.run("getComputedStyle(document.body).backgroundColor").asString();

        browser.screen(340, 1800, true);
        browser.unfold("details");
        browser.screenshot(pictures.resolve("narrow-dark.png"));

        assertThat(browser.run("getComputedStyle(document.body).backgroundColor")
                        .asString())
                .isNotEqualTo(light);
        assertThat(browser.run("document.documentElement.scrollWidth").asInt()).isEqualTo(340);
        assertThat(browser.run("""
                        const broken = [], walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
                        while (walker.nextNode()) {
                          for (const word of walker.currentNode.data.matchAll(/\\w+/g)) {
                            const range = new Range();
                            range.setStart(walker.currentNode, word.index);
                            range.setEnd(walker.currentNode, word.index + word[0].length);
                            if (range.getClientRects().length > 1) broken.push(word[0]);
                          }
                        }
                        broken.join()""").asString()).isEmpty();
    }

    @Test
    void aTabLeftOpenShowsAnIncidentAnOutageAndTheExportersEnd() {
        try (ControlPlane plane = ControlPlane.start();
                Exporter exporter = Exporter.start("--kubeconfig", plane.kubeconfig(), "--cluster.name", "lab")
                        .awaitReady()) {
            browser.open(exporter.url());
            String healthy = lookUntil("lab: healthy");
            // The supplementary sources are read after it is ready, and have a note until then.
            Wait.patiently().untilAsserted(() -> assertThat(lookAt(".note")).isEmpty());

            Incident.staged(plane.api());
            String stuck = lookUntil("lab: 3 stuck");

            plane.apiServer().kill();
            Instant killed = Instant.now();
            String stale = lookUntil("lab: stale");
            assertThat(List.of(healthy, stuck, stale)).doesNotHaveDuplicates();
            Wait.patiently()
                    .untilAsserted(() -> assertThat(lookAt(".failure"))
                            .singleElement()
                            .asString()
                            .contains("cannot reach the API server")
                            .doesNotContain("pods"));
            assertThat(browser.text("#verdict")).contains("stale", "3 instances", "last confirmed");
            assertThat(Instant.parse(browser.run("document.getElementById('as-of').dateTime")
                            .asString()))
                    .isBeforeOrEqualTo(killed.plusSeconds(1));
            assertThat(browser.text("#frozen")).isEmpty();
            Path pictures = Scratch.folder("status-page");
            browser.screenshot(pictures.resolve("stale.png"));

            exporter.program().kill();
            lookUntil("lab: no answer");
            assertThat(browser.text("#frozen")).contains("The exporter is not answering");
            assertThat(browser.texts(NAMES)).hasSize(3);
            browser.screenshot(pictures.resolve("gone.png"));
        }
    }

    @Test
    void aGreenPageLosesItsColourWhileTheExporterIsGoneAndRecovers() {
        Served other = new Served(vertx, 5000, snapshot(node("k").labels(KRAFTLET), running("up", "k")));
        browser.open(other.url("/"));
        String green = awaitTitle(Served.CLUSTER + ": healthy");

        other.stop();
        assertThat(awaitTitle(Served.CLUSTER + ": no answer")).isNotEqualTo(green);
        assertThat(browser.run("getComputedStyle(document.querySelector('.good')).color")
                        .asString())
                .isNotEqualTo(green);

        other.start();
        assertThat(awaitTitle(Served.CLUSTER + ": healthy")).isEqualTo(green);
        assertThat(browser.text("#frozen")).isEmpty();
    }

    /** Coming back to the tab updates it at once, which spares the wait for its timer. */
    private List<String> lookAt(String selector) {
        browser.run("document.dispatchEvent(new Event('visibilitychange'))");
        return browser.texts(selector);
    }

    private String lookUntil(String title) {
        Wait.patiently().until(() -> !lookAt("h1").isEmpty() && browser.title().startsWith(title));
        return awaitTitle(title);
    }

    /** Returns the page's colour then. */
    private String awaitTitle(String start) {
        Wait.patiently().untilAsserted(() -> assertThat(browser.title()).startsWith(start));
        return browser.run(COLOUR).asString();
    }
}
