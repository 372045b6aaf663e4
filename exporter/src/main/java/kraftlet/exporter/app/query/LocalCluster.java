package kraftlet.exporter.app.query;

import java.util.List;
import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.HistoryView;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.Views;

/** A cluster whose objects this process has read. */
record LocalCluster(Views views, boolean isDumpWithoutPods) implements Cluster {
    @Override
    public ReportView report(Filter filter) {
        return views.of(filter);
    }

    @Override
    public FitView fit(FitRequest request) {
        if (request instanceof FitRequest.OfManifest workloads) {
            return views.fit(workloads.manifest(), workloads.replicas());
        }
        FitRequest.OfInstance instance = (FitRequest.OfInstance) request;
        return views.fit(instance.shape(), instance.replicas());
    }

    @Override
    public DrainView drainCheck(List<String> nodes) {
        DrainView answer = views.drainCheck(nodes);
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
