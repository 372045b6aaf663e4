package kraftlet.exporter.report;

import java.util.List;
import kraftlet.exporter.model.Node;

/** Allocatable cores, on real machines and as virtual nodes advertise them. */
public record Cores(double physical, double virtual) {
    public static Cores of(List<Node> nodes) {
        double physical = 0;
        double virtual = 0;
        for (Node node : nodes) {
            if (node.isVirtual()) {
                virtual += (double) node.allocatable().cpu();
            } else {
                physical += (double) node.allocatable().cpu();
            }
        }
        return new Cores(physical / 1000, virtual / 1000);
    }

    /** The same test as the alert KraftletVirtualCapacityInflated. */
    public boolean isInflated() {
        return virtual > 10 * physical;
    }
}
