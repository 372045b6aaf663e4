package kraftlet.exporter.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import kraftlet.exporter.model.Snapshot;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInstance;

/** A server and a browser that a class of tests shares. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServedInBrowser {
    static final Snapshot INCIDENT = LargeIncident.with();
    static final String NAMES = ".members tbody td:first-child a";

    final Vertx vertx = Vertx.vertx();
    final Served served = new Served(vertx, 5000, INCIDENT);
    final Browser browser = new Browser();

    @AfterEach
    void theScriptThrewNothingAndAskedNobodyElse() {
        assertThat(browser.events("Runtime.exceptionThrown")).isEmpty();
        assertThat(browser.events("Network.requestWillBeSent"))
                .isNotEmpty()
                .allSatisfy(request ->
                        assertThat(request.at("/request/url").asString()).matches("(data:|http://127\\.0\\.0\\.1:).*"));
    }

    @AfterAll
    void stop() {
        browser.close();
        vertx.close().await();
    }
}
