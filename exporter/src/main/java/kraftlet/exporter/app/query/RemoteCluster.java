package kraftlet.exporter.app.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.questions.Scenario;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.HistoryView;
import kraftlet.exporter.render.ReportView;

/** A cluster that a running exporter answers for. */
record RemoteCluster(ExporterClient client) implements Cluster {
    @Override
    public ReportView report(Filter filter) {
        return client.call("/api/v1/report", filter.query(), null, ReportView.class);
    }

    @Override
    public FitView fit(FitRequest request) {
        Scenario scenario = request.scenario();
        List<Map.Entry<String, String>> parameters = new ArrayList<>(List.of(
                Map.entry("replicas", Objects.toString(scenario.replicas(), "")),
                Map.entry("addNode", scenario.addNodes() == 0 ? "" : Integer.toString(scenario.addNodes()))));
        scenario.withoutNodes().forEach(node -> parameters.add(Map.entry("withoutNode", node)));
        if (request instanceof FitRequest.OfManifest workloads) {
            parameters.add(Map.entry("namespace", workloads.namespace()));
            return client.call("/api/v1/fit", query(parameters.stream()), workloads.file(), FitView.class);
        }
        InstanceShape shape = ((FitRequest.OfInstance) request).shape();
        parameters.addAll(List.of(
                Map.entry("runtime", shape.runtime()),
                Map.entry("size", shape.size()),
                Map.entry("cpu", shape.cpu()),
                Map.entry("memory", shape.memory())));
        return client.call("/api/v1/fit", query(parameters.stream()), null, FitView.class);
    }

    @Override
    public DrainView drainCheck(DrainRequest drain) {
        Stream<Map.Entry<String, String>> flags = Stream.of(
                Map.entry("force", drain.force() ? "true" : ""),
                Map.entry("deleteEmptyDirData", drain.deleteEmptyDirData() ? "true" : ""));
        return client.call(
                "/api/v1/drain-check",
                query(Stream.concat(drain.nodes().stream().map(node -> Map.entry("node", node)), flags)),
                null,
                DrainView.class);
    }

    @Override
    public HistoryView history(HistoryQuery asked) {
        return client.call(
                "/api/v1/history",
                query(Stream.of(
                        Map.entry("since", asked.since()),
                        Map.entry("project", asked.project()),
                        Map.entry("problem", asked.problem()))),
                null,
                HistoryView.class);
    }

    private static String query(Stream<Map.Entry<String, String>> parameters) {
        return parameters
                .filter(parameter -> !parameter.getValue().isEmpty())
                .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(joining("&"));
    }
}
