package kraftlet.exporter.web;

import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.Selection;
import kraftlet.exporter.render.Json;
import kraftlet.exporter.render.Views;

/** The report as the API's JSON. */
public final class ReportJson {
    private ReportJson() {}

    public static byte[] report(Report report, Selection selection) {
        return Json.write(new Views(report).of(selection));
    }
}
