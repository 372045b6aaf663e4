package kraftlet.exporter.app.query;

import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.ReportView;

/** A cluster that answers a command's questions. Each method blocks, and throws {@code BadInputException} if it cannot. */
public interface Cluster {
    ReportView report(Filter filter);
}
