package kraftlet.exporter.app.query;

import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.HistoryView;
import kraftlet.exporter.render.ReportView;

/** A cluster that answers a command's questions. Each method blocks, and throws {@code BadInputException} if it cannot. */
public interface Cluster {
    ReportView report(Filter filter);

    HistoryView history(HistoryQuery query);

    FitView fit(FitRequest question);

    DrainView drainCheck(DrainRequest drain);
}
