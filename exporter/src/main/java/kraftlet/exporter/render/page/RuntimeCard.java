package kraftlet.exporter.render.page;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.RuntimeView;
import kraftlet.exporter.render.RuntimeView.NodeLoad;
import kraftlet.exporter.report.Scope.Field;
import kraftlet.exporter.report.Serving;

/**
 * A runtime: whether it serves, its room, and its nodes' load, the fullest first.
 *
 * @param unlisted how many nodes are too many to show at all
 */
record RuntimeCard(
        String name,
        String link,
        String status,
        String tone,
        List<Figure> figures,
        List<Load> loads,
        List<Load> moreLoads,
        int unlisted) {
    private static final int NODES_SHOWN = 6;
    private static final int NODES_FOLDED = 120;

    record Figure(String name, String value) {}

    record Load(
            String name, String link, String status, String tone, long percent, String barTone, List<String> lines) {}

    private record Status(String text, String tone) {}

    static RuntimeCard of(RuntimeView runtime, ReportView report) {
        List<Load> loads = runtime.load().stream()
                .sorted(Comparator.comparing(RuntimeCard::isUsable).thenComparing(load -> -fullness(load)))
                .limit(NODES_SHOWN + NODES_FOLDED)
                .map(RuntimeCard::load)
                .toList();
        int shown = Math.min(NODES_SHOWN, loads.size());
        Status status = status(runtime);
        return new RuntimeCard(
                runtime.name(),
                Link.to(Filter.ALL.with(Field.RUNTIME, runtime.name())),
                report.stale() ? "serving not known; these figures are as last seen" : status.text,
                report.certainty().known() ? status.tone : "soft",
                figures(runtime),
                loads.subList(0, shown),
                loads.subList(shown, loads.size()),
                runtime.load().size() - loads.size());
    }

    boolean hasLoad() {
        return !loads.isEmpty();
    }

    int moreCount() {
        return moreLoads.size() + unlisted;
    }

    private static Status status(RuntimeView runtime) {
        if (runtime.serving().equals(Serving.YES.label())) {
            return new Status("serving", "good");
        }
        if (runtime.serving().equals(Serving.NO.label())) {
            return new Status(
                    "not serving: it " + runtime.obstacle(),
                    runtime.nodeCount() == 0 ? "soft" : runtime.full() ? "warn" : "bad");
        }
        return new Status(
                "serving not known; it " + (runtime.available() ? "has a usable node" : runtime.obstacle()), "soft");
    }

    private static List<Figure> figures(RuntimeView runtime) {
        List<Figure> figures = new ArrayList<>();
        figures.add(new Figure("Instances", counts(runtime.instances())));
        figures.add(new Figure("Nodes", counts(runtime.nodes())));
        if (runtime.nodeCount() == 0) {
            return figures;
        }
        runtime.headroom().forEach((size, room) -> figures.add(new Figure("Headroom", room + " × " + size)));
        if (runtime.instancesAtRisk() != null) {
            figures.add(new Figure("At risk", Text.count(runtime.instancesAtRisk(), "instance")));
        }
        if (!runtime.committed().isEmpty()) {
            figures.add(new Figure("Committed", percents(runtime.committed())));
        }
        return figures;
    }

    private static String counts(Map<String, Integer> byState) {
        String counts = byState.entrySet().stream()
                .filter(state -> state.getValue() > 0)
                .map(state -> state.getValue() + " " + state.getKey().replace('_', ' '))
                .collect(joining(", "));
        return counts.isEmpty() ? "none" : counts;
    }

    private static Load load(NodeLoad load) {
        List<String> lines = new ArrayList<>();
        if (!load.requested().isEmpty()) {
            lines.add("requested: " + percents(load.requested()));
        }
        if (!load.committed().equals(load.requested())) {
            lines.add("committed: " + percents(load.committed()));
        }
        long percent = Math.min(100, Math.round(100 * fullness(load)));
        return new Load(
                load.name(),
                Link.node(load.name()).link(),
                (isUsable(load) ? "" : load.state().replace('_', ' ') + ", ")
                        + Text.count(load.instances(), "instance"),
                isUsable(load) ? "soft" : "bad",
                percent,
                isUsable(load) ? (percent >= 90 ? "warn" : "soft") : "bad",
                lines);
    }

    private static boolean isUsable(NodeLoad load) {
        return load.state().equals(NodeState.USABLE.label());
    }

    private static double fullness(NodeLoad load) {
        return load.committed().values().stream()
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
    }

    private static String percents(Map<String, Double> ratios) {
        return ratios.entrySet().stream()
                .map(ratio -> ratio.getKey() + " " + Math.round(100 * ratio.getValue()) + "%")
                .collect(joining(", "));
    }
}
