package kraftlet.tools.bench;

/** What is measured. Less is better in each; a megabyte is a million bytes. */
enum Figure {
    PEAK_RSS("peak RSS, MB"),
    STEADY_RSS("steady RSS, MB"),
    UPDATE_CPU("CPU for 10,000 mixed updates, s"),
    MESSAGE_CPU("CPU for 10,000 new status messages, s"),
    START_TIME("start to first complete scrape, s"),
    START_CPU("CPU until then, s"),
    SCRAPE_TIME("scrape time, median, ms"),
    SCRAPE_SIZE("scrape size, KB"),
    SLOWEST_SCRAPE("slowest scrape under updates, ms"),
    CHANGE_TIME("slowest change to show, s"),
    EVENT_CPU("CPU for 10,000 more Events, s"),
    FIT_TIME("fit, first after a change, median, ms"),
    DRAIN_TIME("drain-check, median, ms"),
    RECOVERY_TIME("a change shows after a 2 s outage, s"),
    RELIST_TIME("listing the pods again, s");

    private final String title;

    Figure(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
