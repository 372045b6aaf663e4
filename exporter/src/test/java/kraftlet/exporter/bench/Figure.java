package kraftlet.exporter.bench;

/** What is measured. Less is better in each; a megabyte is a million bytes. */
enum Figure {
    PEAK_RSS("peak RSS, MB"),
    STEADY_RSS("steady RSS, MB"),
    UPDATE_CPU("CPU for the second 10,000 updates, s"),
    START_TIME("start to first complete scrape, s"),
    START_CPU("CPU until then, s"),
    SCRAPE_TIME("scrape time, median, ms"),
    SCRAPE_SIZE("scrape size, KB"),
    SLOWEST_SCRAPE("slowest scrape under updates, ms"),
    CHANGE_TIME("slowest change to show, s"),
    RELIST_TIME("listing the pods again, s");

    private final String title;

    Figure(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
