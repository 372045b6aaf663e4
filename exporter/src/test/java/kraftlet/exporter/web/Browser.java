package kraftlet.exporter.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import tools.jackson.databind.JsonNode;

/** One tab of headless Chromium, driven through the DevTools protocol. It can resolve no host but loopback. */
final class Browser implements AutoCloseable, WebSocket.Listener {
    private final Program chromium;
    private final WebSocket socket;
    private final StringBuilder message = new StringBuilder();
    private final Map<Integer, CompletableFuture<JsonNode>> calls = new ConcurrentHashMap<>();
    private final List<JsonNode> events = new CopyOnWriteArrayList<>();

    Browser() {
        Path profile = Scratch.folder("chromium-profile");
        Command command = Command.of("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run")
                .args("--disable-background-networking", "--disable-component-update", "--disable-sync")
                .args("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--hide-scrollbars")
                .args("--remote-debugging-port=0", "--user-data-dir=" + profile, "about:blank");
        // Chromium's sandbox does not start as root.
        chromium = (System.getProperty("user.name").equals("root") ? command.args("--no-sandbox") : command).start();
        Path portFile = profile.resolve("DevToolsActivePort");
        List<String> tabs = new ArrayList<>();
        chromium.await("it has a tab", () -> {
            String port = Scratch.read(portFile).lines().findFirst().orElse("");
            return !port.isEmpty()
                    && tabs.addAll(Json.parse(Http.body(Http.get("http://127.0.0.1:" + port + "/json")))
                            .valueStream()
                            .filter(target -> target.get("type").asString().equals("page"))
                            .map(target -> target.get("webSocketDebuggerUrl").asString())
                            .toList());
        });
        socket = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .newWebSocketBuilder()
                .buildAsync(URI.create(tabs.get(0)), this)
                .join();
        List.of("Page", "Network", "Runtime").forEach(domain -> call(domain + ".enable", Map.of()));
    }

    void screen(int width, int height, boolean dark) {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light"))));
    }

    void open(String url) {
        loading(() -> call("Page.navigate", Map.of("url", url)));
    }

    /** Follows the first link whose text starts so. */
    void click(String text) {
        loading(() -> run("[...document.links].find(a => a.innerText.startsWith(" + Json.tree(text) + ")).click()"));
    }

    /** Opens each folded part that matches. */
    void unfold(String selector) {
        run("document.querySelectorAll(" + Json.tree(selector) + ").forEach(details => details.open = true)");
    }

    /** What a reader sees of each element that matches and lies whole on the screen. */
    List<String> onScreen(String selector) {
        return texts(selector, "e.getBoundingClientRect().top >= 0 && e.getBoundingClientRect().bottom <= innerHeight");
    }

    void search(String words) {
        loading(() -> run("q.value = " + Json.tree(words) + "; q.form.requestSubmit()"));
    }

    private void loading(Runnable navigation) {
        int before = events("Page.loadEventFired").size();
        navigation.run();
        // The first event may be that of the blank page with which the tab began.
        Wait.patiently()
                .pollInterval(Duration.ofMillis(20))
                .until(() -> events("Page.loadEventFired").size() > before
                        && run("document.readyState").asString().equals("complete"));
    }

    /** The value of a script's last expression. */
    JsonNode run(String script) {
        JsonNode answer = call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true));
        if (answer.has("exceptionDetails")) {
            throw new AssertionError(script + " threw " + answer.get("result"));
        }
        return answer.get("result").path("value");
    }

    String title() {
        return run("document.title").asString();
    }

    /** What a reader sees of each element that matches. */
    List<String> texts(String selector) {
        return texts(selector, "true");
    }

    /** Of those, the ones for which a script's expression about {@code e} holds. */
    List<String> texts(String selector, String condition) {
        return run("[...document.querySelectorAll(" + Json.tree(selector)
                        + ")].filter(e => e.checkVisibility({visibilityProperty: true}) && (" + condition
                        + ")).map(e => e.innerText)")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    String text(String selector) {
        return String.join("\n", texts(selector));
    }

    /** The parameters of each event of this kind so far. */
    List<JsonNode> events(String method) {
        return events.stream()
                .filter(event -> event.get("method").asString().equals(method))
                .map(event -> event.get("params"))
                .toList();
    }

    void screenshot(Path file) {
        try {
            Files.write(
                    file,
                    Base64.getDecoder()
                            .decode(call("Page.captureScreenshot", Map.of())
                                    .get("data")
                                    .asString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized JsonNode call(String method, Map<String, ?> parameters) {
        int id = calls.size();
        CompletableFuture<JsonNode> pending = new CompletableFuture<>();
        calls.put(id, pending);
        socket.sendText(
                        Json.tree(Map.of("id", id, "method", method, "params", parameters))
                                .toString(),
                        true)
                .join();
        JsonNode answer =
                pending.orTimeout(Wait.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        if (answer.has("error")) {
            throw new AssertionError(method + ": " + answer.get("error"));
        }
        return answer.get("result");
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        message.append(part);
        if (last) {
            JsonNode whole = Json.parse(message.toString());
            message.setLength(0);
            if (whole.has("id")) {
                calls.get(whole.get("id").asInt()).complete(whole);
            } else {
                events.add(whole);
            }
        }
        from.request(1);
        return null;
    }

    @Override
    public void close() {
        socket.abort();
        chromium.close();
    }
}
