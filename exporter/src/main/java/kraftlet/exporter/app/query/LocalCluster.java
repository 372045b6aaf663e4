package kraftlet.exporter.app.query;

import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.HistoryView;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.Views;

/**
 * A cluster whose objects this process has read.
 *
 * @param namespace that of its context
 */
record LocalCluster(Views views, String namespace, boolean isDumpWithoutPods) implements Cluster {
    @Override
    public ReportView report(Filter filter) {
        return views.of(filter);
    }

    @Override
    public FitView fit(FitRequest request) {
        if (request instanceof FitRequest.OfManifest workloads) {
            Manifest manifest = workloads.read(namespace);
            return FitView.of(
                    views, views.questions().fit(views.report(), manifest, request.scenario()), manifest.notes());
        }
        return FitView.of(views, ((FitRequest.OfInstance) request).shape(), request.scenario());
    }

    @Override
    public DrainView drainCheck(DrainRequest drain) {
        DrainView answer = views.drainCheck(drain);
        if (isDumpWithoutPods) {
            throw new BadInputException("the dump holds no pod, so it cannot show what a drain would move");
        }
        return answer;
    }

    @Override
    public HistoryView history(HistoryQuery query) {
        return views.history(query);
    }
}
