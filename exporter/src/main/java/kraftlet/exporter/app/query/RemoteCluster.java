package kraftlet.exporter.app.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.questions.InstanceShape;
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
        if (request instanceof FitRequest.OfManifest workloads) {
            String query = workloads.replicas() == null ? "" : "replicas=" + workloads.replicas();
            return client.call("/api/v1/fit", query, workloads.file(), FitView.class);
        }
        FitRequest.OfInstance instance = (FitRequest.OfInstance) request;
        InstanceShape shape = instance.shape();
        String query = query(Stream.of(
                Map.entry("runtime", shape.runtime()),
                Map.entry("size", shape.size()),
                Map.entry("cpu", shape.cpu()),
                Map.entry("memory", shape.memory()),
                Map.entry("replicas", Integer.toString(instance.replicas()))));
        return client.call("/api/v1/fit", query, null, FitView.class);
    }

    @Override
    public DrainView drainCheck(List<String> nodes) {
        return client.call(
                "/api/v1/drain-check",
                query(nodes.stream().map(node -> Map.entry("node", node))),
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
