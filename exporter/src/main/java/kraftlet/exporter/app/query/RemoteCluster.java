package kraftlet.exporter.app.query;

import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.ReportView;

/** A cluster that a running exporter answers for. */
record RemoteCluster(ExporterClient client) implements Cluster {
    @Override
    public ReportView report(Filter filter) {
        return client.call("/api/v1/report", filter.query(), null, ReportView.class);
    }
}
