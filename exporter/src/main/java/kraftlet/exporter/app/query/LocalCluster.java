package kraftlet.exporter.app.query;

import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.Views;

/** A cluster whose objects this process has read. */
record LocalCluster(Views views) implements Cluster {
    @Override
    public ReportView report(Filter filter) {
        return views.of(filter);
    }
}
