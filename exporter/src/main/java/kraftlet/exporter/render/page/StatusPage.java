package kraftlet.exporter.render.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.ChangeView;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.Headline;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.Views;

/** The page at {@code /}. The template escapes every value, and the page asks for nothing but itself and its script. */
public final class StatusPage {
    /** Keeps an open page up to date. */
    public static final String SCRIPT = resource("status.js");

    private static final Template TEMPLATE = Mustache.compiler()
            .emptyStringIsFalse(true)
            .zeroIsFalse(true)
            .withFormatter(value -> Text.printable(String.valueOf(value)))
            .withLoader(name -> new StringReader(resource(name)))
            .compile(resource("status.html"));

    private StatusPage() {}

    public static String render(Views views, PageRequest request, String version) {
        // The page's colour is that of the whole cluster, so that no filter can make it green.
        ReportView whole = views.of(Filter.ALL, 0, 0);
        Headline headline = Headline.of(whole);
        String cluster = requireNonNullElse(whole.cluster(), "Unnamed cluster");
        Focus focus = request.filter().isAll() ? null : Focus.of(views, request.filter());
        Map<String, Object> page = new HashMap<>();
        page.put("cluster", cluster);
        page.put(
                "title",
                (focus == null
                                ? ""
                                : Text.clip(focus.name(), 80) + ": "
                                        + focus.answer().state() + " · ") + cluster + ": " + headline.title()
                        + " · kraftlet-exporter");
        page.put("focus", focus == null ? List.of() : List.of(focus));
        page.put("ignored", request.ignored());
        page.put("state", headline.title());
        page.put("gaps", whole.stale() ? List.of() : whole.certainty().gaps());
        page.put("coverage", requireNonNullElse(whole.certainty().coverage(), ""));
        page.put(
                "advertised",
                List.copyOf(
                        ReportView.membersByRuntime(whole.advertised().stream()).entrySet()));
        page.put("icon", icon(headline.level()));
        page.put("level", headline.level().label());
        page.put("sentence", headline.sentence());
        page.put("asOf", Time.of(whole.asOf()));
        page.put("ready", views.report().ready());
        putOrigin(page, views.provenance().origin(), Time.of(whole.time()));
        page.put("notes", whole.notes());
        page.put(
                "runtimes",
                whole.runtimes().stream()
                        .map(runtime -> RuntimeCard.of(runtime, whole))
                        .toList());
        Filter filter = focus == null ? Filter.ALL : focus.filter();
        page.put("list", ProblemList.of(views, filter, request.page()));
        page.put("resolved", ResolvedCard.of(views, filter));
        page.put("watched", Time.of(requireNonNullElse(views.history().since(), whole.time())));
        page.put("changesHeading", ChangeView.HEADING);
        page.put("sources", Sources.of(whole.sources(), views.provenance().origin() == Provenance.Origin.LIVE));
        ReportView.Read read = views.report().ready() ? whole.read() : null;
        page.put("read", read == null ? "" : Text.count(read.nodes(), "node") + ", " + Text.count(read.pods(), "pod"));
        page.put("version", version);
        return TEMPLATE.execute(page);
    }

    private static void putOrigin(Map<String, Object> page, Provenance.Origin origin, Time judged) {
        page.put(
                "origin",
                switch (origin) {
                    case LIVE -> "";
                    case FILE -> "dump";
                    case DEMO -> "demo";
                });
        page.put(
                "originNote",
                switch (origin) {
                    case LIVE -> "";
                    case FILE ->
                        "This is a dump read from a file, not a live cluster. Its objects do not change, and it is judged for "
                                + judged.text() + ".";
                    case DEMO ->
                        "This is the built-in demo, not a live cluster. It is judged for " + judged.text() + ".";
                });
    }

    /** A dot, so that a row of tabs shows which cluster needs a look. */
    private static String icon(Headline.Level level) {
        String colour = switch (level) {
            case HEALTHY -> "seagreen";
            case WARNING, TENANT -> "orange";
            case STUCK -> "crimson";
            case STALE, UNKNOWN -> "mediumpurple";
        };
        String svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='"
                + colour + "'/></svg>";
        return "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg.getBytes(UTF_8));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(StatusPage.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
